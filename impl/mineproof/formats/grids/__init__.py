"""Reads a grid by its shape, and then its symbols by convention.

`text` finds the rectangles that some lines may hold, with the help of `headers`, `frames`, `labels`
and `spacing`. Tables and matrices bring their own. `meanings` gives each symbol its role, from the
user's `legend`, a known program's style (`styles`), or what people commonly mean (`conventions`).
`choice` takes the one reading that is left, or asks the user in the words of `wording`.
"""
