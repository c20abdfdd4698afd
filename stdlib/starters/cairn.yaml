# Your party. Edit it as you like: hp keeps your comments, and any keys of your own.
# `hp doc cairn` lists what a sheet can have.
# Try: damage Ana 1d8
rules: [cairn, house.hp]

characters:
  Ana:
    hp: 5
    str: 13
    dex: 9
    wil: 11
    armour: 1
  Bo: {hp: 3, str: 8, dex: 14, wil: 12}
  Wolf: {hp: 6, str: 12, dex: 14, wil: 8, side: foes}
