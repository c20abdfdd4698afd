# One party for three systems. Each reads the keys that it knows, and keeps the rest:
# `hp` is the total under battle_health, maximum HP under hp_vp, and each pool's maximum under four_pools.
characters:
  Tomas Robertos:
    hp: 39
    level: 8
    con: 14
    fort: 4
    armour: 2           # house/armour_as_reduction.hp
    classes: {cleric: 8}
    con_bonus: 2
    initiative: 9
    player: Sam

  Zoë:
    hp: 23
    level: 4
    con: 12
    fort: 2
    classes: {thief: 4}
    con_bonus: 1
    cha_bonus: 2
    initiative: 17

  Inês Falcão:
    hp: 12
    level: 3
    con: 10
    fort: 1
    classes: {wizard: 3}
    cha_bonus: 1
    initiative: 12
