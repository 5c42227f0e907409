calculators:
  try_a_power:
    title: Try an Attack Power
    inputs:
      rabbit_power:
        title: The rabbit's Attack Power
        choices: [80, 90, 100, tuned.low, tuned.high, 110, 120, 140, 160, 180, 200, 220]
        default: safe_power
    results:
      Rabbit wins: chance(duel == "rabbit")
      Mean seconds: {value: mean(duel.length), decimals: 1}
