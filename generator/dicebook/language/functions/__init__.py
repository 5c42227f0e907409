"""The built-in functions on numbers and dice. Importing a module here registers its functions."""

from dicebook.language.functions import lookup, numbers, picking, pools, records, statistics
from dicebook.language.registry import BUILTINS

__all__ = ["BUILTINS", "lookup", "numbers", "picking", "pools", "records", "statistics"]
