module
public import Std.Data.HashSet.Lemmas
public import Mineproof.Checker.Basic
public import Mineproof.Theorems.Cells

/-! # Lemmas for all the checkers -/

public section
namespace Mineproof
variable {p : Position} {cell : Cell}

theorem require_ok {condition reason} : require condition reason = .ok () ↔ condition := by
  cases condition <;> simp [require]

theorem require_then_ok {α condition reason} {rest : Unit → Except String α} {result} :
    require condition reason >>= rest = .ok result ↔ condition ∧ rest () = .ok result := by
  cases condition <;> simp [require, bind, Except.bind]

theorem then_ok {α β} {first : Except String α} {rest : α → Except String β} {result} :
    first >>= rest = .ok result ↔ ∃ a, first = .ok a ∧ rest a = .ok result := by
  cases first <;> simp [bind, Except.bind]

theorem pure_ok {α} {a result : α} : (pure a : Except String α) = .ok result ↔ a = result := by
  simp [pure, Except.pure]

theorem nodup_of_no_repeat {seen cells} (none : firstRepeat seen cells = none) :
    cells.Nodup ∧ ∀ cell ∈ cells, cell ∉ seen := by
  fun_induction firstRepeat seen cells <;> grind

theorem mem_cellSet {cells : List Cell} : cell ∈ (.ofList cells : CellSet) ↔ cell ∈ cells := by
  simp

theorem nodup_toList (set : CellSet) : set.toList.Nodup :=
  Std.HashSet.distinct_toList.imp (by simp)

namespace Position

theorem isWellFormed_iff : p.isWellFormed ↔ p.WellFormed := by
  simp only [isWellFormed, Position.WellFormed, WellFormed, Bool.and_eq_true, List.all_eq_true,
    decide_eq_true_eq]

theorem mem_shown : cell ∈ p.shown ↔ ∃ clue ∈ p.board.clues, clue.cell = cell := by
  rw [shown, mem_cellSet, List.mem_map]

theorem mem_around {clue} :
    cell ∈ p.around clue ↔ touches clue.cell cell ∧ OnBoard p.board cell := by
  simp only [around, List.mem_filter, mem_neighbours, decide_eq_true_eq]

theorem mem_mentioned : cell ∈ p.mentioned ↔
    (∃ clue ∈ p.board.clues, cell = clue.cell ∨ cell ∈ p.around clue) ∨
      cell ∈ p.flags ∨ cell ∈ p.safe := by
  simp only [mentioned, mem_cellSet, List.mem_append, List.mem_flatMap, List.mem_cons, or_assoc]

theorem WellFormed.mentioned_onBoard (formed : p.WellFormed) (named : cell ∈ p.mentioned) :
    OnBoard p.board cell := by
  rcases mem_mentioned.1 named with ⟨clue, given, rfl | near⟩ | marked
  · exact (formed.1 clue given).1
  · exact (mem_around.1 near).2
  · exact formed.2 cell (List.mem_append.2 marked)

end Mineproof.Position
