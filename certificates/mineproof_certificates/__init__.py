"""What is trusted: small checkers for every YES and every NO.

They use the standard library and the spec alone, and know nothing of how answers are found.
"""

from mineproof_certificates.certificate import (
    VERSION,
    Board,
    Undecodable,
    check_certificate,
    proved_claim,
)
from mineproof_certificates.claims import Claim
from mineproof_certificates.refusal import Refusal, TooMuchWork
from mineproof_certificates.witness import verify_witness

__all__ = [
    "VERSION",
    "Board",
    "Claim",
    "Refusal",
    "TooMuchWork",
    "Undecodable",
    "check_certificate",
    "proved_claim",
    "verify_witness",
]
