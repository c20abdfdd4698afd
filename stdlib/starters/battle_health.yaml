# Your party. Edit it as you like: hp keeps your comments, and any keys of your own.
# `hp doc battle_health` lists what a sheet can have.
# Try: damage Ana 1d8+3 slashing
rules: [battle_health, house.hp]

characters:
  Ana:
    hp: 39        # all hit points; the rules split them into Battle and Health
    level: 8
    con: 14
    fort: 2
    armour: 2     # for the house rule
  Bo: {hp: 23, level: 4, con: 12}
  Orc: {hp: 16, level: 2, con: 12, side: foes}
