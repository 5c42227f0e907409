rules:
  top_score: highest(pool(6, 4d6kh3))
  mean_gap: mean(let party = pool(8, top_score) in highest(party) - lowest(party))
