# yaml-language-server: $schema=../../rules.schema.json
format: 1
title: "%TITLE%"
accent: teal  # one colour for the whole book
cover: {subtitle: The rules of play, emblem: d6}

# State each number and formula once. Change one, and everything else follows.
rules:
  sides: 6
  target: 8
  action(bonus): 2 d sides + bonus

variants:
  gritty:
    target: 9

tables:
  action_odds:
    title: Chance to succeed
    rows:
      heading: Bonus
      for: {bonus: 0..4}
      label: "+{bonus}"
    columns:
      - label: Success
        cell: chance(action(bonus) >= target)
      - label: Average roll
        cell: mean(action(bonus))

random_tables:
  weather:
    title: Weather
    roll: d6
    rows:
      1-3: Clear
      4-5: Rain
      6: Storm
