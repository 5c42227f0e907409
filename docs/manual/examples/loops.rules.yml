rules:
  torch(steps): if steps <= 0 then 0 else 1 + torch(steps - (d6 <= 2))
