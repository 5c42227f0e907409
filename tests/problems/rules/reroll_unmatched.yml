rules:
  # Which faces matched makes no difference, so call them 1, 2 and so on.
  kept(sizes): |
    [face for face in 1..count(sizes) for die in 1..sizes[face]]
  result(sizes): largest_set({kept(sizes) + (9 - sum(sizes))d6})
  four_up: chance(result([set.size for set in sets(9d6) if set.size >= 2]) >= 4)
