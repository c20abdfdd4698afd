# Your party. Edit it as you like: hp keeps your comments, and any keys of your own.
# `hp doc srd5e` lists what a sheet can have.
# Try: damage Ana 1d8+3 slashing
rules: [srd5e, house.hp]

characters:
  Ana:
    hp: 28
    level: 3
    hit_die: 10
    con_bonus: 2
    resists: [poison]
  Bo: {hp: 17, level: 3, hit_die: 6, con_bonus: 1, dex_save: 2}
  Orc: {hp: 15, side: foes}
