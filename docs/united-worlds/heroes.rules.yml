rules:
  hero_budget: 450
  acting_factor: 7
  other_factor: 6
  price_units(aps): |
    if aps == 1 then 1/2
    else if aps <= 5 then aps - 1
    else if aps <= 9 then 2 * aps - 6
    else if aps <= 14 then 4 * aps - 24
    else if aps <= 21 then 5 * aps - 35
    else 10 * aps - 140
  price(aps, factor): max(aps, ceil(factor * price_units(aps)))
  link_discount: 2
  skin_armor_base: 50
  sample_powers:
    - {name: "Skin Armor", base: skin_armor_base, factor: 5}
    - {name: "Running", base: 0, factor: 2}
    - {name: "Flight", base: 10, factor: 3}
    - {name: "Sealed Systems", base: 5, factor: 5}
    - {name: "Super Breath", base: 10, factor: 4}
    - {name: "Telescopic Vision", base: 5, factor: 1}
    - {name: "Microscopic Vision", base: 5, factor: 1}
    - {name: "X-Ray Vision", base: 15, factor: 3}

  advantage_price: 10
  action_cap: 5
  kept_hero_points: 15

  package_major: 14
  package_minor: 7
  extra_lift: 4

tables:
  price_chart:
    title: Price of APs, by Factor Cost
    rows: {heading: APs, for: {aps: 1..27}}
    columns:
      - for: {factor: 1..10}
        cell: price(aps, factor)

  power_prices:
    title: Some powers at their published costs
    rows: {heading: Power, for: {power: sample_powers}, label: "{power.name}"}
    columns:
      - {label: Base Cost, cell: power.base}
      - {label: Factor Cost, cell: power.factor}
      - for: {aps: [package_minor, package_major]}
        label: At {aps} APs
        cell: power.base + price(aps, power.factor)

  advantage_weights:
    title: Hero Points paid or earned, each time
    rows:
      heading: It matters
      each:
        - {label: Slightly, worth: 5}
        - {label: Moderately, worth: 12}
        - {label: Highly, worth: 25}
    columns:
      - {label: Hero Points, cell: worth}

  package_lifting:
    title: Strength with the package
    description: Own is the Strength that you bought.
    rows: {heading: Own, for: {own: feeble..human_limit}}
    columns:
      - {label: Strength, cell: own + package_major}
      - {label: Lifts, cell: weight(own + package_major), decimals: 1}
      - {label: With Extra Lift, cell: weight(own + package_major + extra_lift)}

cards:
  courier:
    title: The Courier
    subtitle: An example hero
    text: A fast, armoured messenger with a good head and no bedside manner.
    budget: hero_budget
    items:
      - {label: Dexterity 6, cost: 'price(6, acting_factor)'}
      - {label: Strength 4, cost: 'price(4, other_factor)'}
      - {label: Body 5, cost: 'price(5, other_factor)'}
      - {label: Intelligence 5, cost: 'price(5, acting_factor)'}
      - {label: Will 4, cost: 'price(4, other_factor)'}
      - {label: Mind 4, cost: 'price(4, other_factor)'}
      - {label: Influence 2, cost: 'price(2, acting_factor)'}
      - {label: Aura 3, cost: 'price(3, other_factor)'}
      - {label: Spirit 4, cost: 'price(4, other_factor)'}
      - {label: Running 12, cost: 'price(12, 2)'}
      - {label: Skin Armor 6, cost: 'skin_armor_base + price(6, 4)'}
      - {label: "Advantage: knows every spaceport", cost: advantage_price}
      - {label: "Disadvantage: hunted", cost: advantage_price}

  hero_package:
    title: The common package
    text: Every hero from the 21st century has all of this, and one of the sets below or its equal.
    stats:
      Strength: "+{package_major}"
      Dexterity: "+{package_minor}"
      Invulnerability: "{package_minor}, which here reduces damage"
      Flight: "{package_major} ({velocity(package_major)})"
      Sealed Systems: "{package_major}"
  set_a:
    title: "Set A: vision"
    stats:
      Telescopic Vision: "{package_major}"
      Microscopic Vision: "{package_major}"
      X-Ray Vision: "{package_major}"
      Entropy Vision: "{package_minor}, a beam from the eyes that disintegrates"
  set_b:
    title: "Set B: breath"
    stats:
      Super Breath: "{package_major}"
      Cold Generation: "{package_minor}"
      Sonic Attack: "{package_minor}"
  set_c:
    title: "Set C: Pet"
    text: An animal came through time with you.
    stats:
      Its powers: The common package
      Its Intelligence: "+3"
  set_d:
    title: "Set D: Enhancer"
    stats:
      Invulnerability Field: 10, added to the resistance of whoever or whatever you hold
      Extra Lift: "{extra_lift}, added to Strength only for lifting: {doubling ^ extra_lift} times the weight"
