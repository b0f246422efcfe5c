"""Minesweeper players and generators, model-written without sight of the suite that tests them."""
