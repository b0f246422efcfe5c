"""Measures a player over a series of seeded games, and compares two series."""
