rules:
  cost: "[-9, -6, -4, -2, -1, 0, 1, 2, 3, 4, 5, 7, 9, 12, 15, 19][4d6kh3 - 2]"
  mean_gap: mean(let party = pool(8, pool(6, cost)) in highest(party) - lowest(party))
