format: 1
title: United Worlds
accent: "#5b3fa0"
cover:
  subtitle: Superheroes of the far future
  byline: Unofficial house rules for DC Heroes
  emblem: d10
words: {Standard: House rules}
units: [dollars, paragraphs]

rules:
  doubling: 2
  house_base: 12.5 lb
  original_base: 50 lb
  throw_distance(strength, load): distance(strength - load)
  travelled(speed, duration): distance(speed + duration)
  velocity(speed): distance(speed) / time(0)
  light_speed: 299792458 m / 1 s
  top_strength: 50
  everest: 30
  example_flight: 20
  about_an_hour: 10
  feeble: 2
  human_limit: 6

scales:
  weight: {title: Weight, base: house_base, factor: doubling, heading: APs, points: 0..top_strength, zero_at: -100}
  original_weight: {title: Original weight, base: original_base, factor: doubling, heading: APs, zero_at: -100}
  distance: {title: Distance, base: 10 ft, factor: doubling, heading: APs, points: 0..top_strength, zero_at: -100}
  time: {title: Time, base: 4 s, factor: doubling, heading: APs, points: 0..top_strength, zero_at: -100}
  volume: {title: Volume, base: 1 cubic_ft, factor: doubling, heading: APs, zero_at: -100}
  money: {title: Money, base: 25 dollars, factor: doubling, heading: APs, zero_at: -100}
  information: {title: Information, base: 1 paragraphs, factor: doubling, heading: APs, zero_at: -100}

variants:
  original_weights:
    house_base: original_base

tables:
  ap_scale:
    title: The AP scale
    rows: {heading: APs, for: {ap: 0..top_strength}, label: "{ap}"}
    columns:
      - {label: Weight, cell: weight(ap)}
      - {label: Original weight, cell: original_weight(ap)}
      - {label: Distance, cell: distance(ap)}
      - {label: Time, cell: time(ap)}

  other_measures:
    title: Other measures
    description: Information is counted in paragraphs.
    rows: {heading: APs, for: {ap: [0, 3, 6, 10, 20]}}
    columns:
      - {label: Volume, cell: volume(ap)}
      - {label: Money, cell: money(ap)}
      - {label: Information, cell: information(ap) / 1 paragraphs, thousands: ","}

  lifting:
    title: What a hero lifts with no roll
    rows: {heading: Strength, for: {strength: feeble..human_limit + 1}}
    columns:
      - {label: House, cell: weight(strength)}
      - {label: Original, cell: original_weight(strength)}
    unit: lb

terms:
  ap:
    title: AP
    text: An Attribute Point, the one measure of everything. Each AP more is {doubling} times as much.
  acting_value:
    title: Acting Value
    also: [AV]
    text: The attacker's attribute to hit with.
  opposing_value:
    title: Opposing Value
    also: [OV]
    text: The defender's attribute to avoid with.
  effect_value:
    title: Effect Value
    also: [EV]
    text: How hard the attacker hits.
  resistance_value:
    title: Resistance Value
    also: [RV]
    text: How well the defender stands up to it.
  raps:
    title: RAPs
    also: [Result APs]
    text: Result APs, the size of what an action achieves.
  column_shift:
    title: column shift
    text: A step towards no resistance on the Result Table, earned by a high roll.
  hero_point:
    title: Hero Point
    text: What buys a character, boosts an action and pays for an Advantage.
  factor_cost:
    title: Factor Cost
    text: A rating of how versatile an ability is. It multiplies the price of its APs.
  base_cost:
    title: Base Cost
    text: A flat price for a power or a skill, which reflects how rare it is.
