"""Exercise 4: write the decoder. Check it with `python check.py decoder.py`.

A *block* holds a string of bits: each bit b is written as 1b, and then a 0 closes the block.
So the block of `01` is `10110`. Reading a block fails if the input ends before it is closed.

- A number is binary, lowest bit first, and 0 is the empty string. Reading one never fails: bits
  that end in 0 are read as if a 1 followed. So `011` is 6, `0` is 2 and `10` is 5.
- A pair (a, b) is the block of a, and then b as it is, up to the end.
- A list is the block of each element in turn, up to the end. It fails if any element does.
- A clue is (r, (c, k)), and a board is (rows, (cols, clues)).

`110101101010110` is 110 10110 1010110: the 1 x 2 board with the clue (0, 0, 1).

Return (rows, cols, clues), with the clues in order, even if one is off the board or repeated.
Return None if the bits do not decode. There are three marks: for what the encoder writes, for
the other strings that decode, and for those that do not.
"""

Clue = tuple[int, int, int]


def decode(bits: str) -> tuple[int, int, list[Clue]] | None:
    raise NotImplementedError("write your decoder here")
