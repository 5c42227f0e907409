format: 1
title: Final Trigger
accent: "#a3195b"
cover:
  subtitle: One hero, one rabbit, and the true odds
  byline: A designer's guide
  emblem: d12
words: {Standard: Draft, Retuned: Too strong}

rules:
  rabbit_power: 200
  retuned_power: 120
  chroud_power: 500
  jane_power: 500
  jane_hp: 600
  power_roll(power, spread): let reach = floor(power * spread) in d{power - reach..power + reach}
  usual_spread: 10%
  potion_heals: 500
  potion_at: 300
  bite_chance: 25%
  bite_times: 1.5
  hop_below: 25%
  hop_times: 2.25
  wins_ties: '"chroud"'
  party_aims: '"focus"'
  rabbits_aim: '"random"'

  loss_aim: 5%
  rabbit_wins: chance(duel == "rabbit")
  rabbits_win: chance(two_on_two == "rabbits")
  powers: 20..400
  charted_powers: [80, 90, 100, 110, 120, 140, 160, 180, 200, 220]
  tuned: tune(rabbit_power, powers, rabbit_wins, loss_aim)
  safe_power: if tuned.found then tuned.low else "none"
  nearest(search): if search.found then search.best else "none"
  even_power: nearest(tune(rabbit_power, powers, rabbit_wins, 50%))
  time_ratio: duel.estimate.chroud.time_to_win / duel.estimate.rabbit.time_to_win
  focused_losses: rabbits_win with rabbit_power = retuned_power, rabbits_aim = "focus"
  matching_power: nearest(tune(rabbit_power, powers, rabbits_win, focused_losses))

variants:
  retuned:
    rabbit_power: retuned_power
  balanced:
    rabbit_power: safe_power

fighters:
  chroud:
    subtitle: The hero
    text: "**Attack Power {chroud_power}**"
    hp: 800
    every: 12
    damage: power_roll(chroud_power, usual_spread)
    critical: 10%
    critical_times: 1.5
    dodge: 12.5%
    mitigation: 10%
    abilities:
      potion: &potion
        text: Once, at {potion_at} HP or less, spend the turn to regain {potion_heals} HP.
        hp_at_most: potion_at
        once: true
        heal: potion_heals
    idle: 20%

  rabbit:
    title: Killer Attack Rabbit
    subtitle: A dungeon mob, physical and fast, poor at defence and magic
    text: "**Attack Power {rabbit_power}**"
    hp: 2000
    every: 10
    damage: power_roll(rabbit_power, usual_spread)
    critical: 15%
    critical_times: 1.5
    dodge: 20%
    mitigation: 5%
    abilities:
      too_cute:
        title: Too Cute
        text: Straight after Bunny Hop. It does no damage and always lands; the target loses a turn, even to heal.
        after: bunny_hop
        once: true
        stun: true
      bunny_hop:
        title: Bunny Hop
        text: Once, under {styled(hop_below, decimals = 0)} HP. Damage × {hop_times}.
        hp_below: hop_below
        once: true
        times: hop_times
      bite:
        text: With a chance of {styled(bite_chance, decimals = 0)}, never twice running. Damage × {bite_times}.
        chance: bite_chance
        repeat: false
        times: bite_times
    rotation: [attack, attack, attack, bite, bunny_hop, too_cute]

  jane:
    subtitle: A mage with a sceptre
    text: "**Attack Power {jane_power}**"
    hp: jane_hp
    every: 10
    damage: power_roll(jane_power, 30%)
    dodge: 15%
    mitigation: 3.75%
    abilities:
      potion: *potion
    idle: 20%

fights:
  duel:
    title: Chroud against the rabbit
    first: "{wins_ties}"
    sides:
      chroud: [chroud]
      rabbit: [rabbit]
  two_on_two:
    title: Chroud and Jane against two rabbits
    sides:
      party: {fighters: [chroud, jane], targeting: "{party_aims}"}
      rabbits: {fighters: [rabbit, rabbit], targeting: "{rabbits_aim}"}

tables:
  estimate_and_truth:
    title: The estimate beside the truth
    rows:
      heading: Attack Power
      for: {power: [rabbit_power, retuned_power]}
      values: {fight: duel with rabbit_power = power}
    columns:
      - {label: Estimated wins, cell: fight.estimate.rabbit.chance}
      - {label: True wins, cell: 'chance(fight == "rabbit")'}
      - {label: Mean seconds, cell: mean(fight.length), decimals: 1}

  power_curve:
    title: Rabbit wins, by Attack Power
    rows:
      heading: Attack Power
      for: {power: charted_powers}
      values: {fight: duel with rabbit_power = power}
    columns:
      - {label: True, cell: 'chance(fight == "rabbit")'}
      - {label: Estimated, cell: fight.estimate.rabbit.chance}
      - {label: Mean seconds, cell: mean(fight.length), decimals: 1}

  power_against_aim:
    title: Rabbit wins, against the aim of {styled(loss_aim, decimals = 0)}
    rows: {heading: Attack Power, for: {power: charted_powers}}
    columns:
      - {label: Rabbit wins, cell: rabbit_wins with rabbit_power = power}
      - {label: The aim, cell: loss_aim}

  potion_timing:
    title: Rabbit wins, by when Chroud drinks
    rows:
      heading: At this HP
      for: {hp: [0, 100, 150, 200, 250, 300, 350, 400, 500, 600]}
      label: '{if hp == 0 then "never" else hp}'
    columns:
      - for: {power: [rabbit_power, retuned_power]}
        label: Power {power}
        cell: rabbit_wins with potion_at = hp, rabbit_power = power

  targeting:
    title: Two against two, at Attack Power {rabbit_power}
    rows:
      heading: Party, rabbits
      for: {ours: ["focus", "random"], theirs: ["random", "focus"]}
      values:
        fight: two_on_two with party_aims = ours, rabbits_aim = theirs
    columns:
      - {label: Rabbits win, cell: 'chance(fight == "rabbits")'}
      - {label: A hero falls, cell: chance(fight.fallen.party >= 1)}
      - {label: Mean seconds, cell: mean(fight.length)}
    decimals: 1

  assumptions:
    title: One assumption changed at a time
    rows:
      heading: Change
      each:
        - {label: None, wins: rabbit_wins}
        - {label: Rabbit first on ties, wins: 'rabbit_wins with wins_ties = "rabbit"'}
        - {label: Bunny Hop under 20%, wins: rabbit_wins with hop_below = 20%}
        - {label: Bunny Hop under 30%, wins: rabbit_wins with hop_below = 30%}
        - {label: Bite chance 1/3, wins: rabbit_wins with bite_chance = 1/3}
        - {label: No potion, wins: rabbit_wins with potion_at = 0}
        - {label: Potion at 200, wins: rabbit_wins with potion_at = 200}
        - {label: Potion at 400, wins: rabbit_wins with potion_at = 400}
    columns:
      - for: {power: [rabbit_power, retuned_power]}
        label: Power {power}
        cell: wins with rabbit_power = power
      - label: Highest power within {styled(loss_aim, decimals = 0)}
        cell: let search = tune(rabbit_power, powers, wins, loss_aim) in if search.found then search.low else "none"
