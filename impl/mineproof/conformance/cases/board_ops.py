"""The ops that ask about one board, and so share the corpus and the families of boards."""

GRID_OPS = ("infer", "count", "probabilities")
"""These get only grids of modest size."""
BOARD_OPS = ("decide", "decode", "verify", *GRID_OPS)
