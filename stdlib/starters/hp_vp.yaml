# Your party. Edit it as you like: hp keeps your comments, and any keys of your own.
# `hp doc hp_vp` lists what a sheet can have.
# Try: damage Ana 1d8+3 slashing
rules: [hp_vp, house.hp]

characters:
  Ana:
    hp: 40        # leave it out to have it rolled
    con: 17
    classes: {fighter: 4}
  Bo: {hp: 14, con: 12, classes: {wizard: 4}}
  Orc: {hp: 8, con: 12, base_hd: 1, side: foes}
