rules:
  best_scores: mean(highest(pool(12, 3d6), 6))
  best_character: mean(highest(pool(12, 18d6)))
