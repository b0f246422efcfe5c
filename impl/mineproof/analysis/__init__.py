"""Certain cells, exact counts and exact probabilities.

`certify_count` gives them all with a certificate. The other functions are quicker, and only their
NO has one.
"""

from mineproof.analysis.answers import analyze, count, infer, probabilities
from mineproof.analysis.certified import Counted, certify_count
from mineproof.analysis.checked import certify_cell
from mineproof.analysis.results import Analysis, Certain, Inference, Probabilities
from mineproof.analysis.weighting import Weightings, weightings

__all__ = [
    "Analysis",
    "Certain",
    "Counted",
    "Inference",
    "Probabilities",
    "Weightings",
    "analyze",
    "certify_cell",
    "certify_count",
    "count",
    "infer",
    "probabilities",
    "weightings",
]
