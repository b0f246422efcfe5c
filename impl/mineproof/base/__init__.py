"""Helpers that every other package shares. They know nothing of solving or of formats."""
