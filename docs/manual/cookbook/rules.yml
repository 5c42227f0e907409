format: 1
title: Cookbook

rules:
  ironsworn(modifier): count(2d10, ..min(d6 + modifier, 10) - 1)
  savage_trait(size): d(size)!
  wild_card(size): max(savage_trait(size), d6!)
  risk_losses(attackers, defenders): |
    min(attackers, defenders) - pairs_won(attackers d 6, defenders d 6)
  ability_score: 4d6d1
  ability_scores: pool(6, ability_score)
  world_bands: {6-: "6-", 7-9: "7-9", 10+: "10+"}
  blades(dice): |
    let roll = (if dice > 0 then dice d 6 else 2d6kl1) in
    if highest(roll) <= 3 then "1-3"
    else if highest(roll) <= 5 then "4-5"
    else if count(roll, 6) == 1 then "6"
    else "crit"
  shadowrun(dice): |
    let roll = dice d 6 in
    if count(roll, 1) <= dice / 2 then "clean"
    else if count(roll, 5..) > 0 then "glitch"
    else "critical glitch"
  ten_again(dice): (dice)d10!cs>=8
  roll_and_keep(rolled, kept): (rolled)d10!!kh(kept)
  pushed(dice): |
    let first = dice d 6 in
    if count(first, 6) > 0 then first else reroll(first, 2..5)
  doubles_again: repeat roll = 2d6 while largest_set(roll) == 2

tables:
  ironsworn_odds:
    rows: {for: {modifier: -5..7}}
    columns:
      - {label: strong, cell: chance(ironsworn(modifier) == 2)}
      - {label: weak, cell: chance(ironsworn(modifier) == 1)}
      - {label: miss, cell: chance(ironsworn(modifier) == 0)}
  fate_odds:
    rows: {for: {total: -4..4}}
    columns:
      - {label: fraction, cell: chance(4dF == total), out_of: 81}
      - {label: percent, cell: chance(4dF == total)}
  savage_odds:
    rows: {heading: Die, for: {size: [4, 6, 8, 10, 12]}, label: "d{size}"}
    columns:
      - {for: {target: 2..12}, cell: chance(savage_trait(size) >= target)}
    decimals: 0
    rounding: half up
  wild_die_odds:
    rows: {heading: Die, for: {size: [4, 6, 8, 10, 12]}, label: "d{size}"}
    columns:
      - {label: Success, cell: chance(wild_card(size) >= 4)}
      - {label: Raise, cell: chance(wild_card(size) >= 8)}
  risk_odds:
    rows:
      heading: Dice
      for: {attackers: [3, 2, 1], defenders: [2, 1]}
      label: "{attackers}v{defenders}"
    columns:
      - for: {lost: 0..2}
        cell: chance(risk_losses(attackers, defenders) == lost)
    form: fraction
    zero: "-"
  ability_odds:
    rows: {for: {total: 3..18}}
    columns:
      - {label: percent, cell: chance(ability_score == total)}
  six_scores:
    rows: {for: {score: [18, 17, 16, 15, 14]}}
    columns:
      - for: {how_many: 1..3}
        cell: chance(rank(ability_scores, how_many) >= score)
  world_odds:
    rows: {for: {modifier: -5..5}}
    columns:
      - for: {band: ["6-", "7-9", "10+"]}
        cell: chance(lookup(world_bands, 2d6 + modifier) == band)
      - {label: 12+, cell: chance(2d6 + modifier >= 12)}
  blades_odds:
    rows: {for: {dice: 0..5}}
    columns:
      - for: {result: ["1-3", "4-5"]}
        cell: chance(blades(dice) == result)
      - label: "6"
        cell: chance(let result = blades(dice) in result == "6" or result == "crit")
      - {label: crit, cell: 'chance(blades(dice) == "crit")'}
    decimals: 0
    rounding: half up
  glitch_odds:
    rows: {for: {dice: [1, 2, 4, 6, 8, 12, 20]}}
    columns:
      - for: {result: ["glitch", "critical glitch"]}
        cell: chance(shadowrun(dice) == result)
  ten_again_odds:
    rows: {for: {dice: 1..8}}
    columns:
      - {label: Mean, cell: mean(ten_again(dice)), decimals: 2}
      - {for: {need: [1, 3, 5]}, label: "{need}+", cell: chance(ten_again(dice) >= need)}
  keep_odds:
    rows: {heading: Roll, for: {rolled: 4..6, kept: 2..3}, label: "{rolled}k{kept}"}
    columns:
      - {label: Mean, cell: 'mean(roll_and_keep(rolled, kept))', decimals: 2}
      - {for: {target: [15, 25, 35]}, cell: 'chance(roll_and_keep(rolled, kept) >= target)'}
  push_odds:
    rows: {for: {dice: 1..8}}
    columns:
      - {label: First roll, cell: 'chance(count(dice d 6, 6) >= 1)'}
      - {label: With a push, cell: 'chance(count(pushed(dice), 6) >= 1)'}
