rules:
  die(sides): d{0, 2..sides}
  # The lower of the two large dice is set aside, unless it rolled 1.
  total: |
    let large = {die(12), die(10)} in
    if highest(large) == 0 then 0
    else let stays = (if lowest(large) == 0 then 0 else highest(large)) in
      {stays, die(8), die(8), die(6)}kh2
  wins: chance(total > highest(pool(3, die(8)), 2))
