rules:
  wins(mine, theirs): |
    if mine == 0 or theirs == 0 then theirs == 0
    else let a = mine d 6, b = theirs d 6 in wins(mine - pairs_won(b, a), theirs - pairs_won(a, b))
  larger_side_wins: chance(wins(4, 3))
