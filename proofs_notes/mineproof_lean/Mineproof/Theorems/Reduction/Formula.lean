module
public import Mineproof.Reduction.Formula
public import Mineproof.Theorems.Codec
public import Mineproof.Theorems.Reduction.Plan

/-!
# The reduction is correct and one to one

An assignment fixes every door of a formula's plan, and the bottom row admits those doors exactly
when the assignment satisfies the formula.
-/

@[expose] public section
namespace Mineproof
variable {f : Formula} {assignment : Assignment} {mines : List Cell}

/-! ## Down one column -/

/-- The door above the room of variable `v`. -/
def Clause.soFar (clause : Clause) (assignment : Assignment) : Nat → Bool
  | 0 => clause.isTautology
  | v + 1 => (clause.room v).output (assignment v) (clause.soFar assignment v)

theorem Clause.soFar_iff {clause : Clause} {count} : clause.soFar assignment count ↔
    clause.isTautology ∨ ∃ v < count, (v, assignment v) ∈ clause := by
  induction count with
  | zero => simp [soFar]
  | succ v ih =>
    have both (yes : (v, true) ∈ clause) (no : (v, false) ∈ clause) : clause.soFar assignment v :=
      ih.2 (.inl (List.any_eq_true.2 ⟨_, yes, decide_eq_true no⟩))
    rw [Nat.exists_lt_succ_right, ← or_assoc, ← ih, soFar, room]
    clear ih
    cases assignment v <;> grind [Room.output]

theorem Clause.soFar_iff_satisfied {clause : Clause} {count}
    (inScope : ∀ literal ∈ clause, literal.1 < count) :
    clause.soFar assignment count ↔ ∃ literal ∈ clause, assignment literal.1 = literal.2 := by
  rw [soFar_iff]
  refine ⟨?_, fun ⟨literal, listed, met⟩ => .inr ⟨_, inScope _ listed, met ▸ listed⟩⟩
  rintro (tautology | ⟨v, _, listed⟩)
  · obtain ⟨literal, listed, negated⟩ := List.any_eq_true.1 tautology
    by_cases met : assignment literal.1 = literal.2
    · exact ⟨literal, listed, met⟩
    · exact ⟨_, of_decide_eq_true negated, Bool.eq_not_of_ne met⟩
  · exact ⟨_, listed, rfl⟩

theorem satisfies_iff_columns (inScope : f.InScope) : Satisfies assignment f ↔
    ∀ j < f.plan.width, (f.column j).soFar assignment f.variables := by
  have real {j} (hj : j < f.clauses.length) : f.column j = f.clauses[j] := by
    simp [Formula.column, hj]
  constructor
  · intro satisfies j _
    by_cases hj : j < f.clauses.length
    · rw [real hj, Clause.soFar_iff_satisfied (inScope _ (List.getElem_mem hj))]
      exact satisfies _ (List.getElem_mem hj)
    · exact Clause.soFar_iff.2 (.inl (by simp [Formula.column, hj, Clause.isTautology]))
  · intro columns clause listed
    obtain ⟨j, hj, rfl⟩ := List.getElem_of_mem listed
    rw [← Clause.soFar_iff_satisfied (inScope _ listed), ← real hj]
    exact columns j (Nat.lt_of_lt_of_le hj (Nat.le_max_left ..))

/-! ## The doors of an assignment -/

def Formula.doors (f : Formula) (assignment : Assignment) : Doors where
  west
    | 0, _ => true
    | v + 1, _ => if v < f.variables then assignment v else true
  north
    | 0, _ => true
    | v + 1, j => if v ≤ f.variables then (f.column j).soFar assignment v else true

theorem Formula.width_pos (f : Formula) : 0 < f.plan.width := Nat.le_max_right ..

theorem Formula.allows_doors (inScope : f.InScope) (satisfies : Satisfies assignment f) :
    f.plan.Allows (f.doors assignment) := by
  intro i (hi : i < f.variables + 2) j hj
  have satisfied := (satisfies_iff_columns inScope).1 satisfies j hj
  clear inScope satisfies hj
  cases i <;> constructor <;>
    grind [plan, doors, Clause.soFar, Clause.room, Room.admits, Room.output]

theorem Plan.Allows.west_constant {plan : Plan} {doors i j} (allows : plan.Allows doors)
    (hi : i < plan.height) (hj : j < plan.width) : doors.west i j = doors.west i 0 := by
  induction j with
  | zero => rfl
  | succ j ih => rw [(allows i hi j (by omega)).east, ih (by omega)]

/-- The first column's west doors fix all the others. -/
theorem Formula.doors_forced {given : Doors} (allows : f.plan.Allows given)
    (reads : ∀ v < f.variables, given.west (v + 1) 0 = assignment v) {i j}
    (hi : i < f.plan.height) (hj : j < f.plan.width) :
    given.west i j = (f.doors assignment).west i j ∧
      given.north i j = (f.doors assignment).north i j := by
  induction i with
  | zero =>
    have := (allows 0 hi j hj).admits
    grind [plan, doors, Room.admits]
  | succ i ih =>
    have above := ih (by omega)
    have south := (allows i (by omega) j hj).south
    have admits := (allows (i + 1) hi j hj).admits
    have west := allows.west_constant hi hj
    have read := reads i
    change i + 1 < f.variables + 2 at hi
    clear ih allows reads hj
    constructor
    · grind [plan, doors, Room.admits]
    · cases i <;> grind [plan, doors, Room.output, Clause.soFar]

/-! ## The results -/

/-- The board of any formula is well formed. -/
theorem reduce_wellFormed (f : Formula) : WellFormed (reduce f) := f.plan.wellFormed

/-- Every solution of the board shows a satisfying assignment. -/
theorem solution_satisfies (inScope : f.InScope) (witness : IsWitness (reduce f) mines) :
    Satisfies (readAssignment mines) f := by
  refine (satisfies_iff_columns inScope).2 fun j hj => ?_
  have allows := (Plan.isWitness_iff.1 witness).2.allows
  have bottom : f.variables + 1 < f.plan.height := Nat.lt_succ_self _
  have forced := Formula.doors_forced (assignment := readAssignment mines) allows
    (fun _ _ => rfl) bottom hj
  simpa [Formula.plan, Formula.doors, Room.admits, forced] using (allows _ bottom j hj).admits

/-- Every satisfying assignment is shown by some solution. -/
theorem assignment_has_solution (inScope : f.InScope) (satisfies : Satisfies assignment f) :
    ∃ mines, IsWitness (reduce f) mines ∧
      ∀ v < f.variables, readAssignment mines v = assignment v := by
  have allows := f.allows_doors inScope satisfies
  obtain ⟨mines, witness, same⟩ := allows.fill_solves.exists_witness
  refine ⟨mines, witness, fun v hv => ?_⟩
  have west := allows.west_fill (show v + 1 < f.variables + 2 by omega) f.width_pos
  rw [← same] at west
  exact west.trans (if_pos hv)

/-- Two solutions that show the same assignment hold the same mines. -/
theorem same_assignment_same_mines {others} (witness : IsWitness (reduce f) mines)
    (witness' : IsWitness (reduce f) others)
    (same : ∀ v < f.variables, readAssignment mines v = readAssignment others v) :
    mines.Perm others := by
  obtain ⟨distinct, solves⟩ := Plan.isWitness_iff.1 witness
  obtain ⟨distinct', solves'⟩ := Plan.isWitness_iff.1 witness'
  have equal := solves.eq_of_same_doors solves' (Nat.zero_lt_succ _) f.width_pos fun i hi j hj => by
    have left := Formula.doors_forced solves.allows same hi hj
    have right := Formula.doors_forced (assignment := readAssignment others) solves'.allows
      (fun _ _ => rfl) hi hj
    exact ⟨left.1.trans right.1.symm, left.2.trans right.2.symm⟩
  exact (List.perm_ext_iff_of_nodup distinct distinct').2 fun cell =>
    decide_eq_decide.1 (congrFun equal cell)

/-- The board is feasible exactly when the formula is satisfiable. -/
theorem reduce_feasible_iff_satisfiable (inScope : f.InScope) :
    Feasible (reduce f) ↔ ∃ assignment, Satisfies assignment f :=
  ⟨fun ⟨_, witness⟩ => ⟨_, solution_satisfies inScope witness⟩,
    fun ⟨_, satisfies⟩ => (assignment_has_solution inScope satisfies).imp fun _ => And.left⟩

/-- The same, for the board as a string. -/
theorem reduce_inLanguage_iff (inScope : f.InScope) :
    InLanguage (encode (reduce f)) ↔ ∃ assignment, Satisfies assignment f := by
  simp only [InLanguage, decode_encode, Option.some.injEq, exists_eq_left', reduce_wellFormed,
    true_and, reduce_feasible_iff_satisfiable inScope]

/-- The board's solutions correspond one to one to the formula's satisfying assignments. -/
theorem reduce_one_to_one (inScope : f.InScope) :
    OneToOne f.variables (Satisfies · f) (IsWitness (reduce f)) readAssignment :=
  ⟨fun _ => solution_satisfies inScope, fun _ => assignment_has_solution inScope,
    fun _ _ => same_assignment_same_mines⟩

end Mineproof
