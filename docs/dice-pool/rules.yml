format: 1
title: Dice pool
accent: "#1f5f8b"
cover:
  subtitle: Roll a handful, and look for high ones
  byline: House rules for a d6 game
  emblem: d6
words: {Pass fail: Pass/fail}

rules:
  sides: 6
  easy: 4
  normal: 5
  hard: 6
  successes(dice, target): |
    if dice > 0 then count(dice d sides, target..)
    else lowest(2 d sides) >= target
  critical_at: 2
  grade(dice, target): |
    let roll = (if dice > 0 then dice d sides else lowest(2 d sides)),
      successes = count(roll, target..) in
    if successes == 0 then "Failure"
    else if count(roll, sides) == 0 then "Marginal"
    else if count(roll, sides) < critical_at then "Full"
    else "Critical"
  grading: '"with Marginal Successes"'
  example_pool: 3
  largest_pool: 12

variants:
  big_dice:
    sides: 8
  pass_fail:
    grading: '"in the pass/fail game"'
    grade(dice, target): |
      let hits = successes(dice, target) in
      if hits == 0 then "Failure" else if hits < critical_at then "Full" else "Critical"

tables:
  pool_odds:
    title: Successes by target number
    description: >
      The heading **5** means one success or more at target 5, and **4x2** means two or more at
      target 4. A blank cannot happen.
    rows:
      heading: Dice
      for: {dice: 0..largest_pool}
      label: "{dice}d"
    columns:
      - for: {target: 4..6}
        label: "{target}"
        cell: chance(successes(dice, target) >= 1)
      - for: {need: 2..3, target: 4..6}
        label: "{target}x{need}"
        cell: chance(successes(dice, target) >= need)
    zero: ""
    shade: true

  success_counts:
    title: Successes at target {normal}
    rows:
      heading: Dice
      for: {dice: 0..10}
      label: "{dice}d"
    columns:
      - for: {need: 1..6}
        label: "{need}+"
        cell: chance(successes(dice, normal) >= need)
    zero: ""
    shade: true

  difficulties:
    title: The three target numbers
    rows:
      heading: Difficulty
      each:
        - {label: Easy, target: easy}
        - {label: Normal, target: normal}
        - {label: Hard, target: hard}
    columns:
      - {label: Target, cell: target}
      - {label: One die, cell: chance(d sides >= target)}
      - {label: "{example_pool} dice", cell: 'chance(successes(example_pool, target) >= 1)'}
      - {label: Marginal, cell: 'chance(grade(example_pool, target) == "Marginal")'}

  grade_odds:
    title: Grades at target {normal}, {grading}
    rows:
      heading: Dice
      for: {dice: 0..8}
      label: "{dice}d"
    columns:
      - for: {result: ["Failure", "Marginal", "Full", "Critical"]}
        cell: chance(grade(dice, normal) == result)
    zero: ""

  critical_odds:
    title: Chance of a Critical Success
    description: Original is the game with Marginal Successes. The other columns are the pass/fail game, at each target.
    rows:
      heading: Dice
      for: {dice: 2..8}
      label: "{dice}d"
    columns:
      - label: Original
        cell: chance(grade(dice, normal) == "Critical")
      - for: {target: easy..hard}
        label: At {target}
        cell: chance(grade(dice, target) == "Critical") with pass_fail

  rival_odds:
    title: Who deals damage, when a Hero with {example_pool} dice meets a Rival
    rows:
      heading: Rival
      for: {dice: 1..6}
      label: "{dice}d"
      values:
        hero_hits: successes(example_pool, normal) >= 1
        rival_hits: successes(dice, normal) >= 1
    columns:
      - {label: Hero only, cell: chance(hero_hits and not rival_hits)}
      - {label: Both, cell: chance(hero_hits and rival_hits)}
      - {label: Rival only, cell: chance(rival_hits and not hero_hits)}
      - {label: Neither, cell: chance(not hero_hits and not rival_hits)}

cards:
  pool_roll:
    title: Make a roll
    text: Roll your pool of d{sides}. Every die that shows {normal} or more is a success.
    for: {dice: 1..6}
    label: "{dice}d"
    roll: successes(dice, normal)
    bands:
      "0": You fail.
      "1-{critical_at - 1}": You succeed.
      "{critical_at}+": You succeed with dice to spare. In the pass/fail game, this is a critical.

terms:
  dice_pool:
    title: Dice Pool
    text: The d{sides}s that you roll together. Bonuses add dice and penalties remove them.
  target_number:
    title: Target Number
    also: [TN]
    text: What a die must show to be a success. Normally {normal}.
  marginal_success:
    title: Marginal Success
    also: [Marginal Successes]
    text: A narrow success, where the best die reaches the target but is not a {sides}.
  critical_success:
    title: Critical Success
    also: [Critical Successes]
    text: >
      The best result: {critical_at} or more {sides}s, or in the pass/fail game {critical_at} or
      more successes.
  hero: A player's character.
  horde: A mass of lesser foes with one pool of hit points. It never rolls.
  rival: A foe who matters, and who rolls at the same moment as the Hero.
