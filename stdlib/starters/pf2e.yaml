# Your party. Edit it as you like: hp keeps your comments, and any keys of your own.
# `hp doc pf2e` lists what a sheet can have.
# Try: damage Ana 1d8+3 slashing
rules: [pf2e, house.hp]

characters:
  Ana:
    hp: 44
    level: 3
    con_bonus: 2
    shield: 20    # its hit points
    hardness: 5
  Bo: {hp: 29, level: 3, con_bonus: 1, hero_points: 1}
  Orc: {hp: 23, side: foes}
