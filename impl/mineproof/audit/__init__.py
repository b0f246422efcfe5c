"""Holds the Python, a certificate, or somebody's Lean statement to the Lean definitions."""

from typing import TYPE_CHECKING

from mineproof.base.lazy import import_on_first_use

if TYPE_CHECKING:
    from mineproof.audit.claims import audit
    from mineproof.audit.driver import check_in_lean
    from mineproof.audit.statement import audit_statement

__all__ = ["audit", "audit_statement", "check_in_lean"]

# Nothing is imported before it is used, so that `check --lean` loads no solver.
__getattr__ = import_on_first_use(
    __name__,
    {
        "mineproof.audit.claims": ("audit",),
        "mineproof.audit.driver": ("check_in_lean",),
        "mineproof.audit.statement": ("audit_statement",),
    },
)
