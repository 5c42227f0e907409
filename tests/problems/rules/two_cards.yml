rules:
  twenty_up: |
    chance(draw(2, deck({1..13: 4, 14: 2})) >= 20)
