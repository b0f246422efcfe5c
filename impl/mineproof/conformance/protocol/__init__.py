"""The words of the protocol: requests, the terms of a contract, and what can be wrong."""
