calculators:
  your_hero:
    title: Your hero
    inputs:
      dexterity: {choices: scores, default: 6}
      strength: {choices: scores, default: 4}
      body: {choices: scores, default: 5}
      intelligence: {choices: scores, default: 5}
      will: {choices: scores, default: 4}
      mind: {choices: scores, default: 4}
      influence: {choices: scores, default: 2}
      aura: {choices: scores, default: 3}
      spirit: {choices: scores, default: 4}
      running: {choices: power_ratings, default: 12}
      flight: power_ratings
      skin_armor: {title: Skin Armor, choices: power_ratings, default: 6}
      advantages: {choices: 0..4, default: 1}
      disadvantages: {choices: 0..4, default: 1}
    values:
      acting: [dexterity, intelligence, influence]
      others: [strength, body, will, mind, aura, spirit]
      attributes: |
        sum([price(aps, acting_factor) for aps in acting])
        + sum([price(aps, other_factor) for aps in others])
      powers: |
        power_price("Running", running) + power_price("Flight", flight)
        + power_price("Skin Armor", skin_armor)
      spent: attributes + powers + advantage_price * (advantages + disadvantages)
      highest_score: max(max(acting), max(others))
    results:
      Points left: hero_budget - spent
      Attributes cost: attributes
      Powers cost: powers
      Lifts: weight(strength)
    checks:
      budget:
        that: spent <= hero_budget
        says: You have spent {spent - hero_budget} Hero Points too many.
      human:
        that: highest_score <= human_limit + 1
        says: A score of {highest_score} is a power, so tell the table where it comes from.

rules:
  scores: feeble..14
  power_ratings: 0..14
  power_price(name, aps): |
    let power = [each for each in sample_powers if each.name == name][1] in
    if aps == 0 then 0 else power.base + price(aps, power.factor)
