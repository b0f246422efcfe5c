"""One module for each format, or family of formats. `registry` lists them.

`claims` says from a glance whether a source may be in the format. `read` decides, and raises
`InputError` if it is not. Writers give the lines of a file.
"""
