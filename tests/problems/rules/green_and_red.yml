rules:
  dice: "{2d4 + 2d6 + 2d8 + 2d10 + 2d12}"
  full_success: |
    chance(let green = dice, red = dice, greens = without(green, red),
      top = highest({greens + without(red, green)}, 2) in
      count(top) > 0 and count(without(top, greens)) == 0)
