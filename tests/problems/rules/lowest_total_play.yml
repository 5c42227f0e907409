rules:
  best_mean(dice): |
    if dice == 0 then 0
    else mean(let roll = dice d {0, 1, 2, 4, 5, 6} in
      min([lowest(roll, kept) + best_mean(dice - kept) for kept in 1..dice]))
  mean_total: best_mean(5)
