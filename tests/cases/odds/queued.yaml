rules: [hp_vp]
characters:
  Bo:
    hp: 9
    VP: 18
state:
  clock: 0
  dice: "1"
  faces: [6]
  joined:
    - {name: Bo}
