module
public import Mineproof.Circuit.Circuit
public import Mineproof.Reduction.Picture

/-!
# The gadgets of a circuit's board

A gadget is 7 rows by 7 columns, or by 13 for AND and OR. Its rim is safe but for its ports, which
lie 3 cells from a corner. `x` enters from the west and `s` from the north. Signals leave to the
east and the south.
-/

@[expose] public section
namespace Mineproof

inductive Gadget
  /-- Fills the space between wires. -/
  | blank
  /-- Starts a wire with either value. -/
  | input
  /-- Starts a wire with this value. -/
  | const (value : Bool)
  /-- Carries a signal from west to east. -/
  | wire
  | not
  /-- Ends a wire, and insists on the value that is wanted of it, if any. -/
  | output (wanted : Option Bool)
  /-- Passes a signal on, and sends a copy south. -/
  | splitter
  /-- Takes a signal from the west to the south. -/
  | turnDown
  /-- Takes a signal from the north to the east. -/
  | turnEast
  /-- Carries a signal from north to south. -/
  | wireVertical
  /-- Two signals pass through each other. -/
  | crossing
  | gate (operation : Operation)
deriving DecidableEq

open Square in
def Gadget.picture : Gadget → Picture
  | blank =>
    [[o, o, o, o, o, o, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, o, o, o, o, o, o]]
  | input =>
    [[o, o, o, o, o, o, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, 0, 0, 0, o, 1, o],
     [o, 0, 0, 1, o, X, x],
     [o, 0, 0, 1, M, 2, o],
     [o, 0, 0, 1, 1, 1, o],
     [o, o, o, o, o, o, o]]
  | const true =>
    [[o, o, o, o, o, o, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, 0, 0, 0, 0, 1, o],
     [o, 0, 0, 0, 0, 1, M],
     [o, 0, 0, 0, 0, 1, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, o, o, o, o, o, o]]
  | const false =>
    [[o, o, o, o, o, o, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, o, o, o, o, o, o]]
  | wire =>
    [[o, o, o, o, o, o, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, 1, 1, 1, 1, 1, o],
     [x, 1, X, x, 1, X, x],
     [o, 1, 1, 1, 1, 1, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, o, o, o, o, o, o]]
  | not =>
    [[o, o, o, o, o, o, o],
     [o, 1, 1, 1, 0, 0, o],
     [o, 2, M, 2, o, 1, o],
     [x, 3, X, 3, x, 1, X],
     [o, 2, M, 2, o, 1, o],
     [o, 1, 1, 1, 0, 0, o],
     [o, o, o, o, o, o, o]]
  | output none =>
    [[o, o, o, o, o, o, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, 2, o, 1, 0, 0, o],
     [x, X, M, 1, 0, 0, o],
     [o, 2, o, 1, 0, 0, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, o, o, o, o, o, o]]
  | output (some true) =>
    [[o, o, o, o, o, o, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, 1, 0, 0, 0, 0, o],
     [x, 1, 0, 0, 0, 0, o],
     [o, 1, 0, 0, 0, 0, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, o, o, o, o, o, o]]
  | output (some false) =>
    [[o, o, o, o, o, o, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, 0, 0, 0, 0, 0, o],
     [x, 0, 0, 0, 0, 0, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, o, o, o, o, o, o]]
  | splitter =>
    [[o, o, o, o, o, o, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, 1, 1, o, 1, 1, o],
     [x, X, 1, x, 2, X, x],
     [o, 1, o, 2, M, 2, o],
     [o, 0, 1, X, 2, 1, o],
     [o, o, o, x, o, o, o]]
  | turnDown =>
    [[o, o, o, o, o, o, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, 1, 1, 1, o, 0, o],
     [x, 1, X, x, 1, 0, o],
     [o, 1, o, X, 1, 0, o],
     [o, 0, 1, 1, 1, 0, o],
     [o, o, o, x, o, o, o]]
  | turnEast =>
    [[o, o, o, s, o, o, o],
     [o, 0, 1, 2, 2, 1, o],
     [o, 0, 1, S, M, 2, o],
     [o, 1, 2, s, S, 2, s],
     [o, 1, M, 2, 1, 1, o],
     [o, 1, 1, 1, 0, 0, o],
     [o, o, o, o, o, o, o]]
  | wireVertical =>
    [[o, o, o, s, o, o, o],
     [o, 0, 1, 1, 1, 0, o],
     [o, 0, 1, S, 1, 0, o],
     [o, 0, 1, s, 1, 0, o],
     [o, 0, 1, 1, 1, 0, o],
     [o, 0, 1, S, 1, 0, o],
     [o, o, o, s, o, o, o]]
  | crossing =>
    [[o, o, o, s, o, o, o],
     [o, 1, S, 1, o, 0, o],
     [o, s, 3, 2, 1, 1, o],
     [x, d, c, x, B, A, x],
     [o, 2, 2, 2, 2, s, o],
     [o, 0, o, 1, S, 1, o],
     [o, o, o, s, o, o, o]]
  | gate .xor =>
    [[o, o, o, s, o, o, o],
     [o, 1, b, 3, d, 1, o],
     [o, B, 3, M, 3, D, o],
     [x, 1, A, a, A, 1, e],
     [o, o, 1, o, 1, o, o],
     [o, 0, 0, 0, 0, 0, o],
     [o, o, o, o, o, o, o]]
  | gate .and =>
    [[o, o, o, s, o, o, o, o, o, o, o, o, o],
     [o, 0, 1, A, 1, o, 1, s, o, 0, 0, 0, o],
     [o, 1, o, C, 1, 1, S, 2, o, 1, 1, 1, o],
     [x, 1, X, 1, D, B, 1, D, d, D, 1, d, D],
     [o, 1, o, o, o, o, o, 2, M, 2, 1, 1, o],
     [o, 0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, o],
     [o, o, o, o, o, o, o, o, o, o, o, o, o]]
  | gate .or =>
    [[o, o, o, s, o, o, o, o, o, o, o, o, o],
     [o, 1, 3, d, 2, o, 1, s, o, 0, 0, 0, o],
     [o, 2, M, b, 3, 2, S, 2, o, 1, 1, 1, o],
     [x, 3, X, 4, a, c, 3, a, A, a, 1, A, a],
     [o, 2, M, o, o, o, M, 2, o, 1, 1, 1, o],
     [o, 1, 1, 1, 0, 1, 1, 1, 0, 0, 0, 0, o],
     [o, o, o, o, o, o, o, o, o, o, o, o, o]]

/-- How many columns of tiles the gadget takes. One is 6 cells wide, since rims are shared. -/
def Gadget.width : Gadget → Nat
  | gate .and | gate .or => 2
  | _ => 1

/-- A signal leaves the gadget to the east. -/
def Gadget.leadsEast : Gadget → Bool
  | blank | output _ | turnDown | wireVertical => false
  | _ => true

/-- A gadget, and whether its vertical signal runs up the board and not down. -/
structure Tile where
  gadget : Gadget
  up : Bool := false
deriving DecidableEq

/-- To lead a signal up, a gadget is turned upside down, unless it works both ways as it is. -/
def Tile.picture (tile : Tile) : Picture :=
  if tile.up ∧ tile.gadget ∉ [.wireVertical, .crossing] then tile.gadget.picture.reverse
  else tile.gadget.picture

end Mineproof
