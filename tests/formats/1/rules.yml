format: 1
title: Every section of format 1
units: [gp]
style: {thousands: ","}
words: {Chance: Odds}
rules:
  sides: 6
  hits(dice): count(dice d sides, 5..)
  grades: {0: "miss", 1+: "hit"}
  gear: [{name: "Rope", price: 2 gp}]
variants:
  big: {sides: 8}
scales:
  weight: {title: Weight, base: 50 lb, factor: 2, points: 0..2}
tables:
  odds:
    title: Odds
    description: A *table*.
    rows: {heading: Dice, for: {dice: 1..2}, label: "{dice}d", values: {roll: hits(dice)}}
    columns:
      - {for: {need: 1..2}, label: "{need}+", cell: chance(roll >= need)}
      - {label: Most, text: "{most(roll)}"}
    zero: "-"
cards:
  move:
    subtitle: A move
    text: Roll.
    values: {bonus: 1}
    stats: {Bonus: "+{bonus}"}
    lists: [{title: Price, pick: 1, options: [Time, Noise]}]
    for: {n: 0..1}
    roll: d4 + n
    bands: {3+: Hit., 2-: Miss.}
    items: [{label: Rope, cost: 2}]
    budget: 5
random_tables:
  sky: {roll: d4, heading: Sky, rows: {1-3: Sun, 4: Rain}}
maps:
  cave:
    places: {gate: {encounters: [Dog], at: [1, 1]}, hall: {values: {level: 2}}}
    links: [{from: gate, to: hall, kind: social, text: A truce, one_way: true}]
terms:
  horde: {title: Horde, also: [mob], text: Many foes.}
fighters:
  cat:
    hp: 2
    every: 2
    damage: 1
    dodge: 50%
    abilities: {lick: {hp_below: 2, once: true, chance: 50%, heal: 1}}
fights:
  spat: {order: rounds, sides: {left: [cat], right: {fighters: [cat], targeting: random}}}
