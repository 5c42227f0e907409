rules:
  die(sides): d{0, 2..sides}
  mean_total: mean({die(12), die(10), die(8), die(8), die(6)}kh2)
