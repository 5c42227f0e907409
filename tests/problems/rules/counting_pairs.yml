rules:
  pair_count: sum([set.size // 2 for set in sets(10d10)])
  mean_pairs: mean(pair_count)
  four_up: chance(pair_count >= 4)
