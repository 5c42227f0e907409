rules:
  # A face is 0 for a bane, "again" for 2 to 5, and otherwise its successes.
  die(sides): |
    lookup({1: 0, 2..5: "again", 6..9: 1, 10..: 2}, d sides)
  fresh(sides): let face = die(sides) in if face == "again" then 0 else face
  after(face, sides, gambles): if face == "again" or gambles and face == 1 then fresh(sides) else face
  choices(ten, twelve): |
    [after(ten, 10, x) + after(twelve, 12, y) for x in 0..1 for y in 0..1]
  # What the dice that offer no choice show: their successes, and how many of each are rerolled.
  small(sides): |
    let face = die(sides) in
    if face == "again" then {hits: 0, sixes: sides == 6, eights: sides == 8} else {hits: face}
  best(target, sixes, eights, ten, twelve): |
    max([chance(choice > to_beat(target, sixes, eights)) for choice in choices(ten, twelve)])
  to_beat(target, sixes, eights): target - pool(sixes, fresh(6)) - pool(eights, fresh(8))
  wins: |
    mean(let seen = pool(2, small(6)) + small(8) in
      best(pool(2, fresh(8)) + fresh(6) - seen.hits, seen.sixes, seen.eights, die(10), die(12)))
