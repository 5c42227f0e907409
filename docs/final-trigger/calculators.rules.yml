calculators:
  try_a_power:
    title: Try an Attack Power
    inputs:
      rabbit_power: {title: The rabbit's Attack Power, choices: charted_powers}
    results:
      Rabbit wins: chance(duel == "rabbit")
      Mean seconds: {value: mean(duel.length), decimals: 1}
