"""A Gradescope autograder: `bundle.py` writes it, and `autograder.py` runs inside it."""
