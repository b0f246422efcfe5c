"""Whole games of Minesweeper: their rules, and the built-in players."""
