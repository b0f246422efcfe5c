module
public import Mineproof.Checker.Count.Tree
public import Mineproof.Theorems.Checker.Count.Census
public import Mineproof.Theorems.Checker.Count.Placements

/-!
# Replaying a tree counts the live placings

A placing on some of the free cells is *live* if every clue can still be met. The live placings on
two sets of cells are the pairs of live placings that pass the tests of their seam.
-/

@[expose] public section
namespace Mineproof.Count
open Complexity (placements mem_placements)

/-! ## Digits -/

section
variable {clues : List Demand} {f g : Demand → Nat}

theorem pack_map {α β} (digit : β → Nat) (h : α → β) (items : List α) :
    pack digit (items.map h) = pack (fun a => digit (h a)) items := by
  induction items <;> simp [pack, *]

theorem pack_congr (same : ∀ clue ∈ clues, f clue = g clue) : pack f clues = pack g clues := by
  induction clues <;> simp_all [pack]

theorem pack_add : pack f clues + pack g clues = pack (fun clue => f clue + g clue) clues := by
  induction clues <;> simp only [pack] <;> omega

theorem pack_zero : pack (fun _ => 0) clues = 0 := by induction clues <;> simp [pack, *]

/-- Digits below 9 can be read back. -/
theorem digitAt_pack (small : ∀ clue ∈ clues, f clue < 9) (clue) :
    digitAt (pack f clues) (placeOf clues clue) = if clue ∈ clues then f clue else 0 := by
  induction clues with
  | nil => simp [digitAt, pack]
  | cons first rest ih =>
    rw [List.forall_mem_cons] at small
    by_cases same : first = clue
    · simp [digitAt, placeOf, pack, ← same, small.1]
    · have shifted : pack f (first :: rest) / 9 = pack f rest := by simp only [pack]; omega
      simpa [digitAt, placeOf, List.idxOf_cons, beq_false_of_ne same, Ne.symm same, Nat.pow_succ',
        ← Nat.div_div_eq_div_mul, shifted] using ih small.2

theorem pack_inj (small : ∀ clue ∈ clues, f clue < 9 ∧ g clue < 9) :
    pack f clues = pack g clues ↔ ∀ clue ∈ clues, f clue = g clue := by
  refine ⟨fun same clue listed => ?_, pack_congr⟩
  have digit := digitAt_pack (fun clue listed => (small clue listed).1) clue
  rw [same, digitAt_pack fun clue listed => (small clue listed).2] at digit
  simpa [listed] using digit.symm

end

/-! ## Live placings -/

/-- How many of some cells touch a clue. -/
def Demand.among (clue : Demand) (cells : List Cell) : Nat := cells.countP (touches clue.cell)

theorem Demand.among_append (clue : Demand) (a b) :
    clue.among (a ++ b) = clue.among a + clue.among b := List.countP_append

theorem Demand.among_le (clue : Demand) {a b} (part : a.Sublist b) : clue.among a ≤ clue.among b :=
  part.countP_le

/-- These mines on these cells are not too many, and the clue's other cells can give the rest. -/
def Demand.CanBeMet (clue : Demand) (cells mines : List Cell) : Prop :=
  clue.among mines ≤ clue.need ∧ clue.need + clue.among cells ≤ clue.among mines + clue.room
deriving Decidable

/-- The free cells and their clues, none of which forces a cell. -/
structure Frontier where
  free : List Cell
  demands : List Demand
  beside : Cell → List Demand
  distinct : free.Nodup
  mem_beside : ∀ clue cell, clue ∈ beside cell ↔ clue ∈ demands ∧ touches clue.cell cell
  room : ∀ clue ∈ demands, clue.room = clue.among free
  undecided : ∀ clue ∈ demands, 0 < clue.need ∧ clue.need < clue.room

namespace Frontier
variable (F : Frontier) {cells a b m n : List Cell} {clue : Demand}

/-- Every clue can still be met, with these mines on these cells. -/
def IsLive (cells mines : List Cell) : Prop := ∀ clue ∈ F.demands, clue.CanBeMet cells mines
deriving Decidable

/-- The live placings on some cells. -/
def live (cells : List Cell) (state : List Cell → State) : Placings where
  cells
  all := (placements cells).filter (F.IsLive cells ·)
  state
  within _ listed := mem_placements.1 (List.mem_filter.1 listed).1

theorem bounds (free : cells.Sublist F.free) (given : clue ∈ F.demands) :
    clue.among cells ≤ clue.room ∧ 0 < clue.need ∧ clue.need < clue.room ∧ clue.room ≤ 8 := by
  have := F.undecided clue given
  rw [F.room clue given] at this ⊢
  exact ⟨clue.among_le free, this.1, this.2, at_most_eight_touch F.distinct _⟩

/-- Some of the clue's free cells are among these, and some are not. -/
def IsOpen (cells : List Cell) (clue : Demand) : Prop :=
  clue ∈ F.demands ∧ 0 < clue.among cells ∧ clue.among cells < clue.room

/-- Two placings are live together if each is, and they can meet the clues that are open at both. -/
theorem isLive_append (free : (a ++ b).Sublist F.free) (onA : m.Sublist a) (onB : n.Sublist b) :
    F.IsLive (a ++ b) (m ++ n) ↔ F.IsLive a m ∧ F.IsLive b n ∧
      ∀ clue, F.IsOpen a clue → F.IsOpen b clue → clue.CanBeMet (a ++ b) (m ++ n) := by
  simp only [IsLive, IsOpen, and_imp, ← forall_and]
  refine forall_congr' fun clue => forall_congr' fun given => ?_
  have := F.bounds free given
  have := clue.among_le onA
  have := clue.among_le onB
  simp only [Demand.CanBeMet, Demand.among_append, given, true_implies] at *
  omega

/-- A seam joins two sets of cells if it tests the clues that are open at both. -/
theorem joins {seam : Seam} {left right both} (free : (a ++ b).Sublist F.free)
    (tests : ∀ m n, m.Sublist a → n.Sublist b →
      seam.left.kept (left m) + seam.right.kept (right n) = both (m ++ n) ∧
      (seam.left.closed (left m) + seam.right.closed (right n) = seam.goal ∧
          seam.allows (both (m ++ n)) ↔
        ∀ clue, F.IsOpen a clue → F.IsOpen b clue → clue.CanBeMet (a ++ b) (m ++ n))) :
    seam.Joins (F.live a left) (F.live b right) (F.live (a ++ b) both) where
  cells := rfl
  distinct := F.distinct.sublist free
  pairs f weight := by
    simp only [live, sum_filter, sum_placements_append, decide_eq_true_eq]
    refine sum_congr fun m onA => ?_
    have pair (n) (onB : n ∈ placements b) :=
      And.intro (F.isLive_append free (mem_placements.1 onA) (mem_placements.1 onB))
        (tests m n (mem_placements.1 onA) (mem_placements.1 onB))
    split
    · refine sum_congr fun n onB => ?_
      simp only [Seam.across, pair n onB, ‹F.IsLive a m›, true_and]
      grind
    · exact sum_eq_zero.2 fun n onB => if_neg fun live => ‹¬ _› ((pair n onB).1.1 live).1

end Frontier

/-! ## Rims -/

def Rim.state (rim : Rim) (mines : List Cell) : State := pack (·.among mines) rim.clues

/-- The rim is that of these free cells. -/
structure Rim.Encloses (rim : Rim) (F : Frontier) (cells : List Cell) : Prop where
  free : cells.Sublist F.free
  mem : ∀ clue, clue ∈ rim.clues ↔ F.IsOpen cells clue
  full : rim.full = rim.state cells

namespace Rim.Encloses
variable {F : Frontier} {rim left right : Rim} {cells a b m : List Cell} {clue : Demand}

/-- A state tells the mines beside any clue that is not yet closed. -/
theorem digit (encloses : rim.Encloses F cells) (placed : m.Sublist cells)
    (given : clue ∈ F.demands) (notClosed : clue.among cells < clue.room) :
    digitAt (rim.state m) (placeOf rim.clues clue) = clue.among m := by
  have small (other : Demand) : other.among m < 9 := Nat.lt_succ_of_le <|
    at_most_eight_touch (F.distinct.sublist (placed.trans encloses.free)) _
  have := clue.among_le placed
  rw [Rim.state, digitAt_pack fun other _ => small other]
  simp only [encloses.mem, Frontier.IsOpen, given, true_and]
  split <;> omega

/-- So the states of two sides tell them for any clue that is open at either. -/
theorem digits (ofA : left.Encloses F a) (ofB : right.Encloses F b) (free : (a ++ b).Sublist F.free)
    {n} (onA : m.Sublist a) (onB : n.Sublist b) (either : F.IsOpen a clue ∨ F.IsOpen b clue) :
    digitAt (left.state m) (placeOf left.clues clue) +
      digitAt (right.state n) (placeOf right.clues clue) = clue.among (m ++ n) := by
  have given : clue ∈ F.demands := either.elim (·.1) (·.1)
  have room := (F.bounds free given).1
  simp only [Frontier.IsOpen, Demand.among_append, given, true_and] at either room ⊢
  rw [ofA.digit onA given (by omega), ofB.digit onB given (by omega)]

theorem mem_join (ofA : left.Encloses F a) (ofB : right.Encloses F b)
    (free : (a ++ b).Sublist F.free) :
    clue ∈ (left.join right).clues ↔
      (F.IsOpen a clue ∨ F.IsOpen b clue) ∧ clue.among (a ++ b) < clue.room := by
  have below := ofA.digits (clue := clue) ofB free (.refl a) (.refl b)
  simp only [Rim.join, List.filter_map, List.map_map, Function.comp_def, List.map_id',
    List.mem_filter, List.mem_append, decide_eq_true_eq, ofA.mem, ofB.mem, Rim.below,
    ofA.full, ofB.full]
  grind

/-- Joining the rims of two sets of cells gives the rim of both. -/
theorem join (ofA : left.Encloses F a) (ofB : right.Encloses F b) (free : (a ++ b).Sublist F.free) :
    (left.join right).Encloses F (a ++ b) where
  free
  mem clue := by
    rw [ofA.mem_join ofB free]
    grind [Frontier.IsOpen, Demand.among_append]
  full := by
    have : (left.join right).full =
        pack (fun clue => left.below clue + right.below clue) (left.join right).clues := by
      simp only [Rim.join, List.filter_map, pack_map]
    rw [this]
    refine pack_congr fun clue listed => ?_
    simp only [Rim.below, ofA.full, ofB.full]
    exact ofA.digits ofB free (.refl a) (.refl b) ((ofA.mem_join ofB free).1 listed).1

/-- The seam of two rims makes the right tests, and the right new state. -/
theorem joins (ofA : left.Encloses F a) (ofB : right.Encloses F b)
    (free : (a ++ b).Sublist F.free) :
    (left.seam right (left.join right)).Joins (F.live a left.state) (F.live b right.state)
      (F.live (a ++ b) (left.join right).state) := by
  refine F.joins free fun m n onA onB => ?_
  have ofBoth := ofA.join ofB free
  have digits {clue} := ofA.digits (clue := clue) ofB free onA onB
  simp only [Rim.seam, Rim.side, pack_map, pack_add]
  refine ⟨pack_congr fun _ listed => digits ((ofA.mem_join ofB free).1 listed).1, ?_⟩
  rw [pack_congr (g := (·.among (m ++ n))) fun _ listed => digits (by grind [ofB.mem]), pack_inj]
  · simp only [List.all_map, List.all_eq_true, List.mem_filter, decide_eq_true_eq, ofA.mem, ofB.mem,
      Function.comp, Bool.and_eq_true, Rim.below, ofBoth.full, ← forall_and]
    refine forall_congr' fun clue => ?_
    have := @F.bounds _ clue free
    have := ofBoth.digit (clue := clue) (onA.append onB)
    have := ofBoth.digit (clue := clue) (.refl _)
    have := ofA.mem_join (clue := clue) ofB free
    have : F.IsOpen a clue → clue ∈ F.demands := (·.1)
    grind [Demand.CanBeMet]
  · intro clue listed
    have := F.bounds free (clue := clue) ((ofB.mem _).1 (by grind)).1
    have := clue.among_le (onA.append onB)
    omega

end Rim.Encloses

/-! ## Trees -/

theorem Tree.cells_eq (tree : Tree) (later) : tree.cells later = tree.cells ++ later := by
  induction tree generalizing later with
  | leaf => rfl
  | join left right ofLeft ofRight =>
    rw [cells, cells, ofLeft, ofRight, ofLeft (right.cells []), List.append_assoc]

/-- No clue forces a free cell, so both of its placings are live. -/
theorem Frontier.single_counts (F : Frontier) (x cell) {state} (safe : state [] = 0) :
    (Census.single x cell (state [cell])).Counts x (F.live [cell] state) := by
  have both : F.IsLive [cell] [] ∧ F.IsLive [cell] [cell] := by
    constructor <;> intro clue given <;> have := F.undecided clue given <;>
      grind [Demand.CanBeMet, Demand.among]
  constructor <;> simp [Census.single, Table.weigh, Placings.weigh, live, placements, both, safe]

/-- Replaying a tree over free cells gives their rim, and the census of their live placings. -/
theorem Tree.replay_counts (F : Frontier) (x) (tree : Tree) (free : tree.cells.Sublist F.free) :
    (tree.replay F.beside x).1.Encloses F tree.cells ∧
      (tree.replay F.beside x).2.Counts x (F.live tree.cells (tree.replay F.beside x).1.state) := by
  induction tree with
  | leaf cell =>
    have mined : pack (fun _ => 1) (F.beside cell) = pack (·.among [cell]) (F.beside cell) :=
      pack_congr fun clue near => by simp [Demand.among, (F.mem_beside ..).1 near]
    refine ⟨⟨free, fun clue => ?_, mined⟩, ?_⟩
    · have := F.undecided clue
      grind [replay, cells, F.mem_beside, Frontier.IsOpen, Demand.among]
    · simp only [replay, mined]
      exact F.single_counts x cell (state := Rim.state ⟨F.beside cell, _⟩) pack_zero
  | join left right ofLeft ofRight =>
    rw [cells, cells_eq] at free ⊢
    have ⟨leftRim, leftCensus⟩ := ofLeft ((List.sublist_append_left ..).trans free)
    have ⟨rightRim, rightCensus⟩ := ofRight ((List.sublist_append_right ..).trans free)
    exact ⟨leftRim.join rightRim free, leftCensus.join rightCensus (leftRim.joins rightRim free)⟩

end Mineproof.Count
