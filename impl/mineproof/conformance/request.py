"""The released home of `Case` and `Request`, from which callers make the `cases` of `conform`."""

from mineproof.conformance.protocol.request import Case, Request

__all__ = ["Case", "Request"]
