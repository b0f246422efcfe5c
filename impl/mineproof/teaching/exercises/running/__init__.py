"""Calls a student's functions in another process, which is told nothing but their arguments."""
