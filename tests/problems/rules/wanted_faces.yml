rules:
  all_four: chance(count(without([2, 4, 5, 7], {d4 + d6 + 2d8})) == 0)
