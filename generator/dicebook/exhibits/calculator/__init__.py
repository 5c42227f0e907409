"""Calculators: results for every combination of some inputs, from which a reader picks.

Start with `definition.py`. It reads the `inputs`, and works out the `results` by a `sweep` over
their combinations. Where those are too many, `factoring.py` replaces sums of inputs by `subtotals`.
`printing.py` makes tables, for wherever no script runs. `rolls.py` is the Roll button, and
`inference.py` finds what it rolls if the author does not say.
"""
