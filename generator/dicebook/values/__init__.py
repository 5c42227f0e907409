"""Frozen numbers, quantities, ranges, tables and blocks, with their number formats."""
