module
public import Mineproof.Checker.Count.Parts
public import Mineproof.Theorems.Checker.Basic
public import Mineproof.Theorems.Checker.Count.Tree

/-! # The parts together count the live placings by their numbers of mines -/

@[expose] public section
namespace Mineproof.Count
variable {F : Frontier} {price slot : Nat} {census : Census}

/-- Fewer than `base` powers of it cannot carry into a higher place. -/
theorem sum_pow_lt {base length} {powers : List Nat} (few : powers.length < base)
    (low : ∀ n ∈ powers, n < length + 1) : ∑ n ∈ powers, base ^ n < base ^ (length + 1) := by
  have positive : 0 < base := by omega
  have : ∑ n ∈ powers, base ^ n ≤ powers.length * base ^ length := by
    clear few
    induction powers with
    | nil => simp
    | cons n powers ih =>
      rw [List.forall_mem_cons] at low
      have := Nat.pow_le_pow_right positive (Nat.le_of_lt_succ low.1)
      have := ih low.2
      simp only [sum_cons, List.length_cons, Nat.succ_mul]
      omega
  exact Nat.lt_of_le_of_lt this
    (Nat.pow_succ' ▸ Nat.mul_lt_mul_of_pos_right few (Nat.pow_pos positive))

/-- So the digits of their sum say how often each power occurs. -/
theorem weigh_digitTable {length} {powers : List Nat} (few : powers.length < 2 ^ slot)
    (low : ∀ n ∈ powers, n < length) (first weight) :
    (digitTable slot (∑ n ∈ powers, (2 ^ slot) ^ n) first length).weigh weight =
      ∑ n ∈ powers, weight (first + n) := by
  induction length using Nat.strongRecOn generalizing powers first with | _ length ih
  rw [digitTable]
  split
  next zero =>
    obtain rfl : powers = [] := List.eq_nil_iff_forall_not_mem.2 fun n listed =>
      Nat.ne_of_gt (Nat.pow_pos (Nat.two_pow_pos slot)) (sum_eq_zero.1 zero n listed)
    simp [Table.weigh]
  split
  next short =>
    simp only [Table.weigh, sum_cons, sum_nil, Nat.add_zero, sum_mul]
    exact sum_congr fun n listed => by simp [show n = 0 by have := low n listed; omega]
  obtain ⟨half, halved⟩ : ∃ half, length / 2 = half + 1 := ⟨length / 2 - 1, by omega⟩
  let lower := powers.filter (· < half + 1)
  let upper := (powers.filter (half + 1 ≤ ·)).map (· - (half + 1))
  have split (f : Nat → Nat) : sumOf powers f = sumOf lower f + ∑ n ∈ upper, f (half + 1 + n) := by
    simp only [lower, upper, sum_map, sum_filter, ← sum_add]
    exact sum_congr (by grind)
  have fewLower : lower.length < 2 ^ slot := Nat.lt_of_le_of_lt (List.length_filter_le ..) few
  have fewUpper : upper.length < 2 ^ slot := by
    rw [List.length_map]; exact Nat.lt_of_le_of_lt (List.length_filter_le ..) few
  have isLower : ∀ n ∈ lower, n < half + 1 := by simp [lower]
  rw [split, split]
  simp only [halved, Nat.pow_add _ (half + 1), ← mul_sum, Nat.shiftRight_eq_div_pow,
    Nat.shiftLeft_eq, Nat.pow_mul]
  rw [Nat.add_mul_div_left _ _ (Nat.pow_pos (Nat.two_pow_pos slot)),
    Nat.div_eq_of_lt (sum_pow_lt fewLower isLower), Nat.zero_add, Nat.mul_comm, Nat.add_sub_cancel,
    Table.weigh, sum_append, ← Table.weigh, ← Table.weigh, ih _ (by omega) fewLower isLower,
    ih _ (by omega) fewUpper (by simp only [upper, List.forall_mem_map]; grind)]
  simp only [Nat.add_assoc]

/-- The live placings on some cells, with their numbers of mines as their states. -/
abbrev Frontier.byMines (F : Frontier) (price : Nat) (cells : List Cell) : Placings :=
  F.live cells (price * ·.length)

/-- If the base exceeds the number of placings, unpacking counts them by their mines. -/
theorem Census.Counts.unpack {cells state}
    (packed : census.Counts ((2 ^ slot) ^ price) (F.live cells state))
    (few : (F.live cells state).all.length < 2 ^ slot) :
    (census.unpack slot (price * cells.length)).Counts 1 (F.byMines price cells) := by
  have read (test weight) :
      (digitTable slot ((F.live cells state).weigh ((2 ^ slot) ^ price) (fun _ => 1) test) 0
        (price * cells.length + 1)).weigh weight = (F.byMines price cells).weigh 1 weight test := by
    have digits := weigh_digitTable (length := price * cells.length + 1)
      (powers := ((F.live cells state).all.filter test).map (price * ·.length))
      (List.length_map _ ▸ Nat.lt_of_le_of_lt (List.length_filter_le ..) few)
      (List.forall_mem_map.2 fun m listed => Nat.lt_succ_of_le <| Nat.mul_le_mul_left _
        ((F.live cells state).within m (List.mem_filter.1 listed).1).length_le) 0 weight
    simp only [sum_map, sum_filter (keep := test), Nat.pow_mul, Nat.zero_add] at digits
    simpa only [Placings.weigh, Nat.mul_one, Nat.one_pow, Nat.one_mul, Frontier.live] using digits
  constructor <;> intros <;>
    simp only [Census.unpack, packed.table, packed.shares, List.append_nil, List.map_map,
      Function.comp_def, read] <;> rfl

/-- No clue has free cells both among these and elsewhere. -/
def Frontier.IsClosed (F : Frontier) (cells : List Cell) : Prop := ∀ clue, ¬ F.IsOpen cells clue

/-- An accepted tree closes its clues, and counts the live placings on its cells. -/
theorem countPart_counts {tree : Tree} (free : tree.cells.Sublist F.free)
    (counted : countPart F.beside price tree = .ok census) :
    F.IsClosed tree.cells ∧ census.Counts 1 (F.byMines price tree.cells) := by
  have ⟨rim, plain⟩ := tree.replay_counts F 1 free
  simp only [countPart, require_then_ok, pure_ok, List.isEmpty_iff] at counted
  obtain ⟨closed, rfl⟩ := counted
  refine ⟨fun clue => by simp [← rim.mem, closed], ?_⟩
  have few {state} : (F.live tree.cells state).all.length <
      2 ^ (((tree.replay F.beside 1).2.table.weigh fun _ => 1).log2 + 1) := by
    simpa [plain.table, Placings.weigh, Frontier.live] using Nat.lt_log2_self
  split
  next free => subst free; exact Census.Counts.unpack (price := 0) plain few
  next => exact (tree.replay_counts F _ free).2.unpack few

/-- Trees over some of the free cells give the census of those cells, if each closes its clues. -/
theorem countParts_counts {trees : List Tree} (free : (trees.flatMap (·.cells)).Sublist F.free)
    (counted : countParts F.beside price trees = .ok census) :
    F.IsClosed (trees.flatMap (·.cells)) ∧
      census.Counts 1 (F.byMines price (trees.flatMap (·.cells))) := by
  fun_induction countParts F.beside price trees generalizing census
  case case1 =>
    obtain rfl := pure_ok.1 counted
    have live : F.IsLive [] [] := fun clue given => by
      have := F.undecided clue given
      simp [Demand.CanBeMet, Demand.among]; omega
    refine ⟨by simp [Frontier.IsClosed, Frontier.IsOpen, Demand.among], ?_⟩
    constructor <;> simp [Census.empty, Table.weigh, Placings.weigh, Frontier.live,
      Complexity.placements, live]
  case case2 tree =>
    rw [List.flatMap_singleton] at free ⊢
    exact countPart_counts free counted
  case case3 first second later trees _ _ ofLeft ofRight =>
    simp only [then_ok, pure_ok] at counted
    obtain ⟨left, leftCounted, right, rightCounted, rfl⟩ := counted
    rw [← List.take_append_drop (trees.length / 2) (first :: second :: later),
      List.flatMap_append] at free ⊢
    have ⟨leftClosed, leftCounts⟩ := ofLeft ((List.sublist_append_left ..).trans free) leftCounted
    have ⟨rightClosed, rightCounts⟩ :=
      ofRight ((List.sublist_append_right ..).trans free) rightCounted
    refine ⟨fun clue => ?_, leftCounts.join rightCounts (F.joins free fun m n _ _ => ?_)⟩
    · have := leftClosed clue
      have := rightClosed clue
      grind [Frontier.IsOpen, Demand.among_append]
    · simpa [Seam.adding, Nat.mul_add] using fun clue isOpen => (leftClosed clue isOpen).elim

end Mineproof.Count
