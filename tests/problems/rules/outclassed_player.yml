rules:
  player: |
    let scores = pool(6, 4d6kh3) in {best: highest(scores), worst: lowest(scores)}
  outclassed: chance(let party = pool(5, player) in lowest(party.best) < highest(party.worst))
