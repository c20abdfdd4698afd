rules: [hp_vp]
characters:
  Bo:
    base_hd: 3
