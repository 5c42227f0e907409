checks:
  the balanced rabbit meets the aim:
    that: (rabbit_wins with balanced) <= loss_aim
    says: It wins {rabbit_wins with balanced} of fights.
