"""How each step of a plan is played. Importing them registers them."""

from dicebook.rolling.steps import flow, readings, throws  # noqa: F401
