"""Rolling for real: an expression is compiled to a plan, and the plan is played with dice."""
