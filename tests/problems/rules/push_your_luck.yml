rules:
  points(sizes): |
    sum([3 ^ min(size - 2, 4) for size in sizes])
  matched(roll): |
    [set.size for set in sets(roll) if set.size >= 2]
  # Which faces matched makes no difference, so call them 1, 2 and so on.
  kept(sizes): |
    [face for face in 1..count(sizes) for die in 1..sizes[face]]
  play(sizes, rerolls): |
    if sum(sizes) == 9 or rerolls == 2 then points(sizes)
    else let after = matched({kept(sizes) + (9 - sum(sizes))d6}) in
      if points(after) > points(sizes) then play(after, rerolls + 1)
      else if rerolls == 0 then points(sizes) - points([min(sizes)])
      else 0
  mean_points: mean(play(matched(9d6), 0))
