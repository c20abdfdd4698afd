# Thursday's game
rules: [battle_health]
options: {spell_healing: restores}
characters:
  Tomas Robertos:
    hp: 39
    con: 14
    level: 8
    player: Sam   # unknown to the rules
    initiative: 12
    conditions: [Blessed for 2 rounds]
    Battle: 19/25
    Health: 9/14
  Zoë: {hp: 23, con: 12, initiative: 18}
  Bo: {hp: 10, removed: yes}
  Goblin1: {creature: Goblin, hp: 9, initiative: 5, conditions: [Fatigued until turn end of Zoë]}
shared: {doom: 2}
state:
  clock: 6
  turn: Tomas Robertos
  latest_initiative: "12"
  dice: "6018027440424182932"
  variables: [{name: loot, kind: number, values: [{text: "12"}]}]
  declarations:
    - "condition Blessed { fort += 2 }"
    - "shared stat doom = 0"
    - "creature Goblin hp=2d6 side=foes"
  joined:
    - {name: Tomas Robertos, turn_taken: 2, ends: [{written: Blessed for 2 rounds, at: 24, edge: start, of: Zoë, round: 4}]}
    - {name: Zoë, turn_taken: 2}
    - {name: Goblin1, added: true, turn_taken: 1, ends: [{written: Fatigued until turn end of Zoë, at: 18, edge: end, of: Zoë, round: 2}]}
