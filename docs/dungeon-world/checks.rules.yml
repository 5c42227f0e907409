checks:
  a reading stays near its die:
    for: {step: damage_steps}
    values: {gap: abs(mean(step.reading) - mean(step.die))}
    that: gap <= 1/2
    says: "{step.name} is {gap} from the mean of {step.die}."
