rules:
  bout: let win = max(-1, min(1, d10 - d10)) in if win == 0 then bout else win
  net_three_up: chance(pool(5, bout) >= 3)
