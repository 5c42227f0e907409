rules:
  # A face is 0 for a bane, "again" for 2 to 5, and otherwise its successes.
  die(sides): |
    lookup({1: 0, 2..5: "again", 6..9: 1, 10..: 2}, d sides)
  fresh(sides): let face = die(sides) in if face == "again" then 0 else face
  after(face, sides, gambles): if face == "again" or gambles and face == 1 then fresh(sides) else face
  choices(ten, twelve): |
    [after(ten, 10, x) + after(twelve, 12, y) for x in 0..1 for y in 0..1]
  wins: |
    mean(let a = die(6), b = die(6), c = die(8), target = fresh(8) + fresh(8) + fresh(6) in
      best(a, b, c, target, die(10), die(12)))
  to_beat(a, b, c, target): target - after(a, 6, false) - after(b, 6, false) - after(c, 8, false)
  best(a, b, c, target, ten, twelve): |
    max([chance(choice > to_beat(a, b, c, target)) for choice in choices(ten, twelve)])
