rules:
  wins_most: chance(pairs_won({3d6 + d8 + d10}, 5d6) <= 2)
