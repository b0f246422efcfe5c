"""Starts a solver, exchanges lines with it, and ends it. Nothing here knows what a reply means."""
