"""Fights as plain data: an estimate, a solver and a simulator that share one set of rules."""
