rules:
  stats: deck([1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0], weights = [4, 6, 6, 10, 8, 8, 8, 10, 10, 10, 10, 10])
  three_wanted: chance(count(draw(4, stats), 1) >= 3)
