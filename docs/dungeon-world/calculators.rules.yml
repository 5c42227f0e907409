calculators:
  your_move:
    title: Your move
    inputs:
      modifier: {title: Modifier, choices: -3..6}
    results:
      Result:
        roll: move(modifier)
        bands: {"{hit_band}": Full success, "{weak_band}": Success at a price, "{miss_band}": Miss}

  your_damage:
    title: A monster's damage
    inputs:
      reading:
        title: Damage die
        d4 (MIN): lowest(damage_pool)
        d6 (MID): middle(damage_pool)
        d8 (MAX): highest(damage_pool)
        d10 (MIN+MID): min_mid
        d12 (MIN+MAX): min_max
        default: d8 (MAX)
      bonus: {title: Bonus, choices: 0..4}
      armour: {title: Target's armour, choices: 0..4}
    values:
      dealt: max(reading + bonus - armour, 0)
    results:
      Mean damage: {value: mean(dealt), decimals: 2}
      Damage: 'chart({"Chance": dealt}, heading = "Damage")'
