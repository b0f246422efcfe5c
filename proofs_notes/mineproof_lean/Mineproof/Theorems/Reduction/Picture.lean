module
public import Mineproof.Reduction.Picture
public import Mineproof.Theorems.Cells
public import Mineproof.Theorems.Reduction.Search

/-!
# The solutions of a picture

`Picture.IsExact` is a finite check that the kernel can run. A picture that passes it has the
solutions that it shows and no other, wherever on a board it is put.
-/

@[expose] public noncomputable section
namespace Mineproof

/-- Says which cells are mines. It is easier to cut up and glue together than a list. -/
abbrev Layout := Cell → Bool

/-- `Fits`, for a layout. -/
def Obeys (layout : Layout) (clue : Clue) : Prop :=
  layout clue.cell = false ∧ (neighbours clue.cell).countP layout = clue.count

theorem fits_iff_obeys {mines : List Cell} (distinct : mines.Nodup) {clue} :
    Fits mines clue ↔ Obeys (· ∈ mines) clue := by
  rw [Fits, countP_touches distinct, Obeys, decide_eq_false_iff_not]

/-- The neighbours of a cell that is in neither the first row nor the first column. -/
def around : Cell → List Cell
  | (row, col) => [(row - 1, col - 1), (row - 1, col), (row - 1, col + 1), (row, col - 1),
    (row, col + 1), (row + 1, col - 1), (row + 1, col), (row + 1, col + 1)]

theorem neighbours_eq_around {cell : Cell} (below : 0 < cell.1) (right : 0 < cell.2) :
    neighbours cell = around cell := by
  match cell with | (_ + 1, _ + 1) => simp [neighbours, around]

/-- What a picture whose first cell lies at `corner` sees of a layout. -/
def view (layout : Layout) (corner : Cell) : Layout := fun cell => layout (shift corner cell)

/-- The size of a picture, and the two cells that hold its `x` and `s`. -/
structure Frame where
  (rows cols : Nat)
  (xCell sCell : Cell)

namespace Frame

abbrev Has (frame : Frame) (cell : Cell) : Prop := cell.1 < frame.rows ∧ cell.2 < frame.cols

/-- The cell is within the frame, and not on its rim. -/
abbrev Encloses (frame : Frame) (cell : Cell) : Prop :=
  0 < cell.1 ∧ cell.1 + 1 < frame.rows ∧ 0 < cell.2 ∧ cell.2 + 1 < frame.cols

def number (frame : Frame) (cell : Cell) : Nat := frame.cols * cell.1 + cell.2

def cell (frame : Frame) (number : Nat) : Cell := (number / frame.cols, number % frame.cols)

theorem cell_number {frame : Frame} {cell} (within : frame.Has cell) :
    frame.cell (frame.number cell) = cell := by
  have wide := within.2
  simp [Frame.cell, number, Nat.mul_add_div (Nat.zero_lt_of_lt wide), Nat.div_eq_of_lt wide,
    Nat.mod_eq_of_lt wide]

theorem number_lt {frame : Frame} {cell} (within : frame.Has cell) :
    frame.number cell < frame.cols * frame.rows :=
  Nat.lt_of_lt_of_le (Nat.add_lt_add_left within.2 _) (Nat.mul_le_mul_left _ within.1)

end Frame

namespace Picture

/-- The layout obeys the picture's clues, given that none lies on its rim. -/
def SolvedBy (picture : Picture) (layout : Layout) : Prop :=
  ∀ clue ∈ picture.clues, layout clue.cell = false ∧ (around clue.cell).countP layout = clue.count
deriving Decidable

/-- Taking the clues column by column makes some searches several times smaller. -/
def equations (picture : Picture) (frame : Frame) : List (List Nat × Nat) :=
  let byColumn := (List.range frame.cols).flatMap fun col => picture.clues.filter (·.cell.2 == col)
  picture.clues.map (fun clue => ([frame.number clue.cell], 0)) ++
    byColumn.map fun clue => ((around clue.cell).map frame.number, clue.count)

/-- Every cell is settled, and as the picture shows for an `x` and an `s` that it admits. -/
def isShown (picture : Picture) (frame : Frame) (admits : Bool → Bool → Bool) : Search.Test :=
  fun mines safe =>
    let x := mines.testBit (frame.number frame.xCell)
    let s := mines.testBit (frame.number frame.sCell)
    admits x s && (List.range (frame.cols * frame.rows)).all fun n =>
      mines.testBit n != safe.testBit n && mines.testBit n == picture.solution x s (frame.cell n)

/-- No clue is on the rim, what the picture shows solves it, and a search finds nothing else. -/
def IsExact (picture : Picture) (frame : Frame) (admits : Bool → Bool → Bool) : Prop :=
  (frame.Has frame.xCell ∧ frame.Has frame.sCell) ∧
  (∀ clue ∈ picture.clues, frame.Encloses clue.cell ∧ clue.count ≤ 8) ∧
  (∀ x s, admits x s → picture.SolvedBy (picture.solution x s)) ∧
  Search.allSolutions (picture.isShown frame admits) (picture.equations frame) 0 0

instance {picture frame admits} : Decidable (IsExact picture frame admits) :=
  inferInstanceAs (Decidable (_ ∧ _))

namespace IsExact
variable {picture : Picture} {frame : Frame} {admits : Bool → Bool → Bool} {layout : Layout}
  (exact : picture.IsExact frame admits)
include exact

theorem clue_off_rim {clue} (given : clue ∈ picture.clues) :
    frame.Encloses clue.cell ∧ clue.count ≤ 8 := exact.2.1 clue given

/-- Whether a layout solves a picture depends only on the picture's own cells. -/
theorem solvedBy_congr {other : Layout} (solves : picture.SolvedBy layout)
    (same : ∀ cell, frame.Has cell → other cell = layout cell) : picture.SolvedBy other := by
  intro clue given
  have inside := (exact.clue_off_rim given).1
  dsimp only [Frame.Encloses] at inside
  rw [← (solves clue given).2, same _ (by dsimp only [Frame.Has]; omega)]
  refine ⟨(solves clue given).1, List.countP_congr fun cell near => ?_⟩
  rw [← neighbours_eq_around inside.1 inside.2.2.1, mem_neighbours] at near
  simp only [touches, decide_eq_true_eq] at near
  rw [same _ (by omega)]

/-- A layout that shows the picture, for bits that it admits, solves it. -/
theorem solvedBy_of_shown {x s} (admitted : admits x s)
    (shown : ∀ cell, frame.Has cell → layout cell = picture.solution x s cell) :
    picture.SolvedBy layout := exact.solvedBy_congr (exact.2.2.1 x s admitted) shown

theorem meets_equations (solves : picture.SolvedBy layout) :
    ∀ equation ∈ picture.equations frame, equation.1.countP (layout ∘ frame.cell) = equation.2 := by
  have numbered : picture.SolvedBy ((layout ∘ frame.cell) ∘ frame.number) :=
    exact.solvedBy_congr solves fun _ within => congrArg layout (Frame.cell_number within)
  simp only [equations, List.forall_mem_append, List.forall_mem_map, List.forall_mem_flatMap,
    List.countP_map]
  exact ⟨fun clue given => by simpa using (numbered clue given).1,
    fun _ _ clue given => (numbered clue (List.mem_filter.1 given).1).2⟩

/-- A picture's clues fix all of its cells, given its `x` and `s`. -/
theorem shown_of_solvedBy (solves : picture.SolvedBy layout) :
    admits (layout frame.xCell) (layout frame.sCell) ∧ ∀ cell, frame.Has cell →
      layout cell = picture.solution (layout frame.xCell) (layout frame.sCell) cell := by
  obtain ⟨mines, safe, shown, agrees⟩ :=
    Search.allSolutions_sound ⟨0, 0, exact.2.2.2, by simp⟩ (exact.meets_equations solves)
  simp only [isShown, Bool.and_eq_true, List.all_eq_true, List.mem_range, beq_iff_eq] at shown
  have atCell (cell) (within : frame.Has cell) := shown.2 _ (Frame.number_lt within)
  have bit (cell) (within : frame.Has cell) : layout cell = mines.testBit (frame.number cell) := by
    have right := agrees (frame.number cell)
    have settled := (atCell cell within).1
    rw [Function.comp, Frame.cell_number within] at right
    clear exact shown atCell agrees
    grind
  rw [bit _ exact.1.1, bit _ exact.1.2]
  exact ⟨shown.1, fun cell within => by
    rw [bit cell within, (atCell cell within).2, Frame.cell_number within]⟩

/-- On a board, a picture's clues see only the picture. -/
theorem obeys_cluesAt {corner} :
    (∀ clue ∈ picture.cluesAt corner, Obeys layout clue) ↔
      picture.SolvedBy (view layout corner) := by
  rw [cluesAt, List.forall_mem_map]
  refine forall₂_congr fun (row, col, count) given => ?_
  obtain ⟨⟨below, _, right, _⟩, _⟩ := exact.clue_off_rim given
  obtain ⟨row, rfl⟩ : ∃ above, row = above + 1 := Nat.exists_eq_add_one.2 below
  obtain ⟨col, rfl⟩ : ∃ left, col = left + 1 := Nat.exists_eq_add_one.2 right
  rw [Obeys, neighbours_eq_around (Nat.succ_pos _) (Nat.succ_pos _)]
  exact and_congr_right fun _ => iff_of_eq (congrArg (· = count)
    (List.countP_map (f := shift corner) (l := around (row + 1, col + 1))))

/-- On a board, a picture's clues lie within its frame. -/
theorem cluesAt_within {corner clue} (given : clue ∈ picture.cluesAt corner) :
    corner.2 < clue.2.1 ∧ clue.1 + 1 < corner.1 + frame.rows ∧
      clue.2.1 + 1 < corner.2 + frame.cols ∧ clue.count ≤ 8 := by
  obtain ⟨⟨row, col, count⟩, listed, rfl⟩ := List.mem_map.1 given
  have := exact.clue_off_rim listed
  dsimp only [Frame.Encloses, Clue.count] at this ⊢
  omega

end IsExact
end Mineproof.Picture
