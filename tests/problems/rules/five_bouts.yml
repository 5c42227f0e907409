rules:
  bout: let lead = d10 - d10 in if lead > 0 then 1 else if lead < 0 then -1 else bout
  net_three_up: chance(pool(5, bout) >= 3)
