# Your party. Edit it as you like: hp keeps your comments, and any keys of your own.
# `hp doc four_pools` lists what a sheet can have.
# Try: damage Ana 1d8+3 slashing
rules: [four_pools, house.hp]

characters:
  Ana:
    hp: 12        # the maximum of each of the four pools
    con_bonus: 2
    cha_bonus: -1
  Bo: {hp: 9, cha_bonus: 3}
  Orc: {hp: 8, con_bonus: 1, side: foes}
