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
  playing_cards: |
    deck([{rank: r, suit: s} for r in 2..14 for s in ["clubs", "diamonds", "hearts", "spades"]])
  poker: |
    let hand = draw(5, playing_cards),
      sizes = [s.size for s in sets(hand.rank)],
      flush = largest_set(hand.suit) == 5 in
    if sizes[1] == 4 then "Four of a kind"
    else if sizes[1] == 3 then (if sizes[2] == 2 then "Full house" else "Three of a kind")
    else if sizes[1] == 2 then (if sizes[2] == 2 then "Two pair" else "One pair")
    else if runs(hand.rank)[1].size == 5 or count(hand.rank, [2..5, 14]) == 5
      then (if flush then "Straight flush" else "Straight")
    else if flush then "Flush"
    else "High card"
  acts_first(cards, foes): |
    let hands = deal(deck(1..54), [cards, foes]) in highest(hands[1]) > highest(hands[2])
  token_bag: |
    deck({1: 1, 0: 2, -1: 3, -2: 4, -3: 1, -4: 1, "fail": 1})
  passes(lead): |
    let token = draw(1, token_bag) in token != "fail" and lead + token >= 0
  green: |
    d{{}, {hit: 1}, {hit: 1}, {hit: 2}, {surge: 1}, {surge: 1}, {hit: 1, surge: 1}, {surge: 2}}
  purple: |
    d{{}, {hit: -1}, {hit: -2}, {surge: -1}, {surge: -1}, {surge: -1}, {surge: -2}, {hit: -1, surge: -1}}
  symbols(skill, difficulty): pool(skill, green) + pool(difficulty, purple)
  uses(die): if die < 4 then 0 else 1 + uses(if d(die) <= 2 then die - 2 else die)
  ticks: |
    lookup({..3: 0, 4..5: 1, 6: 2}, highest(2d6))
  clock(segments): if segments <= 0 then 0 else 1 + clock(segments - ticks)
  hits(roll, armour): roll == 20 or roll > 1 and roll + 5 >= armour
  damage(roll): if roll == 20 then 2d8 + 3 else d8 + 3
  attack(armour): let roll = d20 in if hits(roll, armour) then damage(roll) else 0
  on_a_hit(armour): let roll = d20 given hits(roll, armour) in damage(roll)
  matches(dice): count([s for s in sets(dice d 10) if s.size >= 2])
  best_total(rolls): |
    if rolls == 1 then mean(d6) else mean(max(d6, best_total(rolls - 1)))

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
  initiative_odds:
    rows: {heading: Your cards, for: {cards: 1..3}}
    columns:
      - {for: {foes: [1, 2, 4]}, label: "{foes} against", cell: 'chance(acts_first(cards, foes))'}
  token_odds:
    rows: {heading: Ahead by, for: {lead: -1..4}}
    columns:
      - {label: Pass, cell: chance(passes(lead))}
  symbol_odds:
    rows: {heading: Green, for: {skill: 1..5}}
    columns:
      - {label: Hit, cell: 'chance(symbols(skill, 2).hit > 0)'}
      - label: Hit and surge
        cell: chance(let roll = symbols(skill, 2) in roll.hit > 0 and roll.surge > 0)
  usage_odds:
    rows: {heading: Die, for: {die: [4, 6, 8, 10, 12]}, label: "d{die}"}
    columns:
      - {label: Mean uses, cell: mean(uses(die))}
      - {label: Gone within 5, cell: chance(uses(die) <= 5)}
  clock_odds:
    rows: {for: {segments: [4, 6, 8]}}
    columns:
      - {label: Mean rolls, cell: mean(clock(segments)), decimals: 1}
      - {for: {rolls: [4, 8]}, label: "Within {rolls}", cell: chance(clock(segments) <= rolls)}
  damage_odds:
    rows: {for: {armour: [10, 15, 20, 25]}}
    columns:
      - {label: Two attacks, cell: mean(attack(armour) + attack(armour))}
      - {label: Each hit, cell: mean(on_a_hit(armour))}
    decimals: 2
  match_odds:
    rows: {for: {dice: 2..10}}
    columns:
      - {for: {need: 1..3}, label: "{need}+ sets", cell: chance(matches(dice) >= need)}
  best_play_odds:
    rows: {for: {rolls: 1..5}}
    columns:
      - {label: Mean, cell: best_total(rolls), decimals: 2}

random_tables:
  roadside:
    title: By the roadside
    roll: d66
    rows:
      11-16: Nothing but wind
      21-26: Fresh cart tracks
      31-36: A shrine, with {d6} coins in its bowl
      41-46: A pedlar, going the other way
      51-53: A lame horse, still saddled
      54-56: A milestone that points the wrong way
      61-65: "{2d4} bandits, at their dinner"
      66: A door, standing alone in a field
