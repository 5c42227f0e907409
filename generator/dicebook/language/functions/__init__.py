"""The built-in functions. Importing a module here registers its functions."""

from dicebook.language.functions import charts, fights, numbers, pools, statistics, styling, tuning
from dicebook.language.registry import BUILTINS

__all__ = ["BUILTINS", "charts", "fights", "numbers", "pools", "statistics", "styling", "tuning"]
