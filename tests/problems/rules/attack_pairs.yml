rules:
  wins_both: chance(pairs_won(3d6, 2d6) == 2)
