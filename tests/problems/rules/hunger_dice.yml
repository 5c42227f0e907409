rules:
  result: |
    let normal = 3d10, hunger = 2d10, all = {normal + hunger},
      wins = count(all, 6..) + 2 * (count(all, 10) // 2) >= 3 in
    if wins and count(all, 10) >= 2 and count(hunger, 10) > 0 then "messy"
    else if not wins and count(hunger, 1) > 0 then "bestial"
    else "plain"
  messy: chance(result == "messy")
  bestial: chance(result == "bestial")
