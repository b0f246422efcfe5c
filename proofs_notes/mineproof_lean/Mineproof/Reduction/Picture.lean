module
public import Mineproof.Statement

/-!
# Pictures of small boards

Both reductions put a board together from small ones. A picture shows a small board's clues, and
what its hidden cells hold in terms of two bits `x` and `s` that enter it. A mine means true.
-/

@[expose] public section
namespace Mineproof

/-- A cell of a picture. Only clues go on the board: what a hidden cell holds is for the proofs. -/
inductive Square
  | clue (count : Nat)
  | hidden (mine : (x s : Bool) → Bool)

namespace Square

instance {count} : OfNat Square count := ⟨clue count⟩

/-! `M` is always a mine and `o` never. Any other capital is the negation of its small letter. -/

def M := hidden fun _ _ => true
def o := hidden fun _ _ => false
def x := hidden fun x _ => x
def X := hidden fun x _ => !x
def s := hidden fun _ s => s
def S := hidden fun _ s => !s
def a := hidden fun x s => x || s
def A := hidden fun x s => !x && !s
def b := hidden fun x s => x || !s
def B := hidden fun x s => !x && s
def c := hidden fun x s => !x || s
def C := hidden fun x s => x && !s
def d := hidden fun x s => !x || !s
def D := hidden fun x s => x && s
def e := hidden fun x s => x != s

end Square

/-- The rows of a small board, from the top. -/
abbrev Picture := List (List Square)

/-- The picture's clues, row by row. -/
def Picture.clues (picture : Picture) : List Clue :=
  picture.zipIdx.flatMap fun (squares, row) =>
    squares.zipIdx.filterMap fun
      | (.clue count, col) => some (row, col, count)
      | (.hidden _, _) => none

/-- The mines that the picture shows for these two bits. -/
def Picture.solution (picture : Picture) (x s : Bool) (cell : Cell) : Bool :=
  match (picture.getD cell.1 []).getD cell.2 .o with
  | .clue _ => false
  | .hidden mine => mine x s

/-- Where a cell of a picture lies on the board, if the picture's first cell lies at `corner`. -/
def shift (corner cell : Cell) : Cell := (corner.1 + cell.1, corner.2 + cell.2)

/-- The picture's clues, as they lie on the board. -/
def Picture.cluesAt (picture : Picture) (corner : Cell) : List Clue :=
  picture.clues.map fun clue => (corner.1 + clue.1, corner.2 + clue.2.1, clue.count)

end Mineproof
