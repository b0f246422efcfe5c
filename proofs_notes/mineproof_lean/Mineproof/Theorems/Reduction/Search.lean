module

/-!
# An exhaustive search that the kernel can run

An equation says how many of some numbered cells are mines. `allSolutions` walks through every way
to meet a list of equations. Its state is two bit sets, the cells taken to be `mines` and `safe`,
since the kernel computes quickly on naturals and on little else. For the same reason the inner loop
uses a recursor and primitive operations, which more than halves its time.
-/

@[expose] public noncomputable section
namespace Mineproof.Search

abbrev Test := (mines safe : Nat) → Bool

def has (set cell : Nat) : Bool := Nat.beq (Nat.land 1 (Nat.shiftRight set cell)) 1

def insert (set cell : Nat) : Nat := Nat.lor set (Nat.pow 2 cell)

theorem has_eq_testBit (set cell) : has set cell = set.testBit cell := by
  rw [Bool.eq_iff_iff, has, Nat.beq_eq]
  simp [Nat.testBit, Nat.one_and_eq_mod_two]

theorem testBit_insert (set cell other) :
    (insert set cell).testBit other = (set.testBit other || cell = other) := by
  simp [insert, Nat.testBit_two_pow]

/-- `test` passes for every way to put `count` mines among the cells. -/
def allWays (test : Test) (cells : List Nat) : (count : Nat) → Test :=
  cells.rec (fun count mines safe => .or' (Nat.ble 1 count) (test mines safe))
    fun cell _ rest count mines safe => .and'
      (.or' (has mines cell) (rest count mines (insert safe cell)))
      (.or' (has safe cell) (.or' (Nat.beq count 0) (rest count.pred (insert mines cell) safe)))

/-- The first cell is taken to be safe, and then to be a mine, unless that is ruled out. -/
theorem allWays_cons (test cell rest count mines safe) :
    allWays test (cell :: rest) count mines safe ↔
      (mines.testBit cell ∨ allWays test rest count mines (insert safe cell)) ∧
      (safe.testBit cell ∨ count = 0 ∨ allWays test rest (count - 1) (insert mines cell) safe) := by
  simp [allWays, has_eq_testBit]

/-- `test` passes for every solution of the equations. -/
def allSolutions (test : Test) : List (List Nat × Nat) → Test
  | [] => test
  | equation :: rest => allWays (allSolutions test rest) equation.1 equation.2

/-- `test` passes on some bit sets that are true of `isMine`. -/
def Passes (test : Test) (isMine : Nat → Bool) : Prop :=
  ∃ mines safe, test mines safe ∧
    ∀ cell, (mines.testBit cell → isMine cell) ∧ (safe.testBit cell → !isMine cell)

variable {test : Test} {isMine : Nat → Bool}

theorem allWays_sound {cells} (passes : Passes (allWays test cells (cells.countP isMine)) isMine) :
    Passes test isMine := by
  induction cells with
  | nil => simpa [Passes, allWays] using passes
  | cons cell rest ih =>
    obtain ⟨mines, safe, passed, agrees⟩ := passes
    have here := agrees cell
    cases mined : isMine cell <;> simp [allWays_cons, mined] at passed here
    · refine ih ⟨mines, insert safe cell, by simpa [here] using passed.1, fun other => ?_⟩
      have := agrees other
      grind [testBit_insert]
    · refine ih ⟨insert mines cell, safe, by simpa [here] using passed.2, fun other => ?_⟩
      have := agrees other
      grind [testBit_insert]

/-- The search misses no solution of the equations. -/
theorem allSolutions_sound {equations} (passes : Passes (allSolutions test equations) isMine)
    (meets : ∀ equation ∈ equations, equation.1.countP isMine = equation.2) :
    Passes test isMine := by
  induction equations with
  | nil => exact passes
  | cons equation rest ih =>
    rw [List.forall_mem_cons] at meets
    rw [allSolutions, ← meets.1] at passes
    exact ih (allWays_sound passes) meets.2

end Mineproof.Search
