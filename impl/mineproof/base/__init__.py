"""Helpers that every other package shares. They need only the standard library and the spec."""
