rules:
  result: |
    let roll = 4d6 in
    if count(roll, 6) >= 2 then "critical"
    else lookup({6: "full", 4..5: "mixed", ..3: "bad"}, highest(roll))
  critical: chance(result == "critical")
  mixed: chance(result == "mixed")
