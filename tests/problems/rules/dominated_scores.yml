rules:
  scores: pool(6, 4d6kh3)
  dominates: chance(pairs_won(scores, scores) == 0)
