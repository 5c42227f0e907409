"""Frozen numbers, quantities, records and exhibits, with their number formats."""

from typing import Any, TypeAlias

# Whatever an expression gives. The language checks kinds as it runs, as a designer's
# rules carry no types.
Value: TypeAlias = Any
