"""Dicebook: state a tabletop rule once, and get every table from it exactly.

The names exported here are the whole public Python interface.
"""

from dicebook.api import Books, evaluate, load, show
from dicebook.problems import DicebookError

__all__ = ["Books", "DicebookError", "evaluate", "load", "show"]
