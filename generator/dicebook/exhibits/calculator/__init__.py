"""Calculators: results for every combination of some inputs, from which a reader picks."""
