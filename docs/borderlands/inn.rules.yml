rules:
  inn_fare: |
    [{name: "mean", price: 1, dishes: "barley water, yesterday's eel, turnip ends"},
     {name: "plain", price: 3, dishes: "mutton and beans, salt cod, onion pie"},
     {name: "fine", price: 8, dishes: "roast goose, crab in butter, quince tart"}]

random_tables:
  inn_colour:
    title: First word
    chances: false
    rows: [Salted, Drowned, Crooked, Gilded, Thirsty, Last]
  inn_emblem:
    title: Second word
    chances: false
    rows: [Gull, Kettle, Lantern, Mule, Ladder, Eel]
  inn_guest:
    title: Travellers
    roll: 2d6
    rows:
      2: A tax clerk, counting the chairs
      3-5: "**{d4 + 1}** salt carters, arguing over a wager"
      6-8: "**{2d4}** drovers, asleep in their boots"
      9,10: A pedlar who will pay for news of {inn_rumour}
      11: "{inn_guest}, watched from the stairs by a child"
      12: "{inn_guest}. At the next table: {inn_guest}"
  inn_rumour:
    title: a rumour
    for: {creature: bestiary}
    result: the {creature}
  inn_welcome:
    title: The keeper's welcome
    roll: 2d6
    modifier: "{muddy: -2, civil: 0, generous: 2}"
    rows:
      1-: The door is barred
      2-5: The stable, at the price of a bed
      6-9: A bed, and no questions
      10-12: A bed by the chimney
      13+: The best room, and a warning about the road

cards:
  inn:
    title: The {inn_colour} {inn_emblem}
    values:
      beds: 2d4 + 2
      fare: pick(inn_fare)
    stats:
      Beds: "{beds}, with {d4 - 1} taken"
      Fare: "{fare}, at {fare.price} sp a night"
      Supper: "{pick(fare.dishes)}"
      Guests: "{inn_guest}"
      Talk: "Someone has seen the {pick(bestiary)}, {d6 + 1} miles off"
