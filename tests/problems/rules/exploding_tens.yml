rules:
  mean_successes: mean(d10!depth3cs>=8)
