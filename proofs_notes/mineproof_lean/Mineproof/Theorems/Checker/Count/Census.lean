module
public import Mineproof.Checker.Count.Census
public import Mineproof.Theorems.Checker.Count.Table

/-!
# Joining two censuses gives a census

This is algebra alone. It holds for any seam, whatever its states mean.
-/

@[expose] public section
namespace Mineproof.Count
variable {seam : Seam} {weight : State → Nat} {x : Nat}

/-- The weight of the state that two states lead to, or 0 if the seam drops the pair. -/
def Seam.across (seam : Seam) (weight : State → Nat) (a b : State) : Nat :=
  let state := seam.left.kept a + seam.right.kept b
  if seam.left.closed a + seam.right.closed b = seam.goal ∧ seam.allows state
  then weight state else 0

theorem Seam.across_flip (a b) : seam.flip.across weight b a = seam.across weight a b := by
  simp only [across, flip, Nat.add_comm]

/-- The index hides only pairs that the seam drops. -/
theorem Seam.weigh_onward (right a) :
    (seam.onward (seam.index right) a).weigh weight = right.weigh (seam.across weight a) := by
  simp only [onward, index, getD_groups, Table.weigh, sum_filterMap, across]
  split
  · simp only [sum_map, sum_filter]
    exact sum_congr (by grind)
  · exact sum_nil.trans (sum_eq_zero.2 (by grind)).symm

/-- The way up weighs every pair of a left and a right state. -/
theorem Seam.weigh_up (left right : Table) :
    (seam.up left right).weigh weight = left.weigh fun a => right.weigh (seam.across weight a) := by
  rw [up, ← left.reverse_reverse]
  induction left.reverse with
  | nil => simp [Table.weigh]
  | cons entry earlier ih =>
    rw [List.reverse_cons, List.foldl_append, List.foldl_cons, List.foldl_nil, weigh_addTo, ih,
      weigh_onward]
    simp [Table.weigh]

/-- The way down weighs a left state against the whole of the right side. -/
theorem Seam.get_down (left right : Table) :
    (seam.down left right weight).get = fun a => right.weigh (seam.across weight a) := by
  simp only [down, get_memo, weigh_onward]

/-- Some placings on some cells, and the state of each. -/
structure Placings where
  cells : List Cell
  all : List (List Cell)
  state : List Cell → State
  within : ∀ mines ∈ all, mines.Sublist cells

/-- The weight of the placings that pass a test. -/
def Placings.weigh (placings : Placings) (x : Nat) (weight : State → Nat)
    (test : List Cell → Bool) :=
  ∑ mines ∈ placings.all, if test mines then x ^ mines.length * weight (placings.state mines) else 0

/-- The table weighs as all the placings do, and each share as those with a mine on its cell. -/
structure Census.Counts (census : Census) (x : Nat) (placings : Placings) : Prop where
  table : ∀ weight, census.table.weigh weight = placings.weigh x weight fun _ => true
  shares : ∀ weight later, census.shares weight later =
    placings.cells.map (fun cell => (cell, placings.weigh x weight (cell ∈ ·))) ++ later

/-- The state of every placing is in the table. -/
theorem Census.Counts.mem_states {census : Census} {placings mines}
    (counts : census.Counts 1 placings) (listed : mines ∈ placings.all) :
    placings.state mines ∈ census.table.states := by
  have missing := counts.table fun state => if state ∈ census.table.states then 0 else 1
  rw [Table.weigh, sum_eq_zero.2 (by grind [Table.states])] at missing
  simpa using sum_eq_zero.1 missing.symm mines listed

/-- The placings of `both` are the pairs that the seam keeps, with the states that it gives them. -/
structure Seam.Joins (seam : Seam) (left right both : Placings) : Prop where
  cells : both.cells = left.cells ++ right.cells
  distinct : both.cells.Nodup
  pairs : ∀ (f : List Cell → Nat) (weight : State → Nat),
    ∑ mines ∈ both.all, f mines * weight (both.state mines) =
      ∑ m ∈ left.all, ∑ n ∈ right.all,
        f (m ++ n) * seam.across weight (left.state m) (right.state n)

variable {left right both : Placings} {test : List Cell → Bool}

theorem Seam.Joins.weigh (joins : seam.Joins left right both) : both.weigh x weight test =
    ∑ m ∈ left.all, ∑ n ∈ right.all, if test (m ++ n) then
      x ^ m.length * (x ^ n.length * seam.across weight (left.state m) (right.state n)) else 0 := by
  have pairs := joins.pairs (fun mines => if test mines then x ^ mines.length else 0) weight
  have inside (passes : Bool) (a b : Nat) :
      (if passes then a else 0) * b = if passes then a * b else 0 := by
    cases passes <;> simp
  simpa only [Placings.weigh, inside, List.length_append, Nat.pow_add, Nat.mul_assoc] using pairs

/-- For a test that looks only at the left side, the right side can be summed away first. -/
theorem Seam.Joins.weigh_left (joins : seam.Joins left right both)
    (blind : ∀ m, ∀ n ∈ right.all, test (m ++ n) = test m) : both.weigh x weight test =
      left.weigh x (fun a => right.weigh x (seam.across weight a) fun _ => true) test := by
  rw [joins.weigh]
  refine sum_congr fun m _ => ?_
  rw [sum_congr fun n listed => by rw [blind m n listed]]
  split <;> simp [Placings.weigh, mul_sum]

theorem Seam.Joins.weigh_right (joins : seam.Joins left right both)
    (blind : ∀ n, ∀ m ∈ left.all, test (m ++ n) = test n) : both.weigh x weight test =
      right.weigh x (fun b => left.weigh x (seam.flip.across weight b) fun _ => true) test := by
  rw [joins.weigh, sum_comm]
  refine sum_congr fun n _ => ?_
  rw [sum_congr fun m listed => by rw [blind n m listed]]
  split <;> simp [Placings.weigh, mul_sum, across_flip, Nat.mul_left_comm]

/-- The ways up and down are both right. -/
theorem Census.Counts.join {a b : Census} (ofLeft : a.Counts x left) (ofRight : b.Counts x right)
    (joins : seam.Joins left right both) : (join seam a b).Counts x both where
  table weight := by
    simp only [Census.join, Seam.weigh_up, ofLeft.table, ofRight.table]
    exact (joins.weigh_left fun _ _ _ => rfl).symm
  shares weight later := by
    have apart := (List.nodup_append.1 (joins.cells ▸ joins.distinct)).2.2
    simp only [Census.join, Seam.get_down, ofLeft.table, ofRight.table, ofLeft.shares,
      ofRight.shares, joins.cells, List.map_append, List.append_assoc]
    congr 1
    · refine List.map_congr_left fun cell onLeft => ?_
      rw [joins.weigh_left fun m n listed => by have := (right.within n listed).subset; grind]
    · refine congrArg (· ++ later) (List.map_congr_left fun cell onRight => ?_)
      rw [joins.weigh_right fun n m listed => by have := (left.within m listed).subset; grind]

end Mineproof.Count
