"""Looks for a quick plan for a count: cells to settle first, and a tree of joins for the rest.

Nothing here is trusted. A poor plan costs time and memory, and never changes a number. No clock
is consulted in choosing one, so a board gets the same plan on every machine.
"""
