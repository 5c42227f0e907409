"""Rolling for real: an expression is compiled to a plan, and the plan is played with dice.

Start at `plan`, which defines a plan and its steps. Then read either half:

- Compiling starts at `plans.plan_of`. `compiler` walks the syntax tree with the handlers in
  `compile/`, and `compiled` has what they return. Where no handler applies, `cases` compiles a
  case for each outcome of a roll, or `values` draws the result from its exact odds.
- Playing starts at `playing.play`. `player` walks the plan with the handlers in `steps/`, and
  `working` has what they return. `explaining` makes that into the lines that a player reads, with
  the names that `naming` took from the rules.
"""
