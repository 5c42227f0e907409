rules:
  mean_successes: mean(d6!depth3cs>=4)
