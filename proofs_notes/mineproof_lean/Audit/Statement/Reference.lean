import Mineproof.Theorems.Twin
import Audit.Statement.Normal.Lists

/-!
# Our language, in the shape that the audit's tactics use

The mines are any property of cells, and a clue speaks only of its 3 by 3 window. To show that a
statement accepts no more than we do, the tactics must establish `Solves`, which asks for little. To
show that it accepts no less, they may assume `Stores`, which gives much.
-/

namespace Mineproof.Audit
variable {α : Type} {rows cols row col : Nat} {clues : List Clue} {mines : List Cell}

/-! ## A clue's window -/

/-- A row or a column, and those beside it. -/
def near : Nat → List Nat
  | 0 => [0, 1]
  | n + 1 => [n, n + 1, n + 2]

def pairs {β} (lefts : List α) (rights : List β) : List (α × β) := lefts.flatMap fun a => rights.map (a, ·)

theorem mem_near {a n} : a ∈ near n ↔ n ≤ a + 1 ∧ a ≤ n + 1 := by
  cases n <;> simp [near] <;> omega

theorem nodup_near (n) : (near n).Nodup := by cases n <;> simp [near]

theorem mem_pairs {β} {lefts : List α} {rights : List β} {p} :
    p ∈ pairs lefts rights ↔ p.1 ∈ lefts ∧ p.2 ∈ rights := by
  cases p; simp [pairs]

theorem total_near (n) (f : Nat → Nat) : total (near n) f = branch (0 < n) (f (n - 1)) 0 + f n + f (n + 1) := by
  cases n <;> simp +arith [near, total, branch]

theorem total_pairs {β} (lefts : List α) (rights : List β) (f) :
    total (pairs lefts rights) f = total lefts fun a => total rights fun b => f (a, b) := by
  simp only [pairs, total_flatMap, total_map]

/-- How many cells of the board touch `(row, col)` and are mined. -/
noncomputable def around (rows cols : Nat) (Mined : Nat → Nat → Prop) (row col : Nat) : Nat :=
  total (pairs (near row) (near col)) fun m =>
    oneIf (¬ (m.1 = row ∧ m.2 = col) ∧ m.1 < rows ∧ m.2 < cols ∧ Mined m.1 m.2)

/-- The mines fit every clue. Whether a cell off the board is mined does not matter. -/
def Solves (rows cols : Nat) (clues : List Clue) (Mined : Nat → Nat → Prop) : Prop :=
  ∀ row col count, (row, col, count) ∈ clues →
    row < rows ∧ col < cols ∧ ¬ Mined row col ∧ around rows cols Mined row col = count

theorem around_eq_countP {Mined : Nat → Nat → Prop} (distinct : mines.Nodup)
    (listed : ∀ m, m ∈ mines ↔ m.1 < rows ∧ m.2 < cols ∧ Mined m.1 m.2) :
    around rows cols Mined row col = mines.countP (touches (row, col)) := by
  classical
  have counted := countP_eq_total (items := pairs (near row) (near col))
    (p := fun m => ¬ (m.1 = row ∧ m.2 = col) ∧ m.1 < rows ∧ m.2 < cols ∧ Mined m.1 m.2)
  simp only [decide_eq_true_eq] at counted
  rw [around, ← counted]
  refine countP_eq_of_same_members (nodup_pairs (nodup_near _) (nodup_near _)) distinct fun (y, x) => ?_
  by_cases Mined y x <;> simp [-Bool.decide_and, -not_and, mem_pairs, mem_near, touches, *] <;> omega

/-- The cell `(y, x)` is one of those that `around` counts. -/
def Counted (rows cols : Nat) (Mined : Nat → Nat → Prop) (row col y x : Nat) : Prop :=
  Mined y x ∧ y < rows ∧ x < cols ∧ row ≤ y + 1 ∧ y ≤ row + 1 ∧ col ≤ x + 1 ∧ x ≤ col + 1 ∧ ¬ (y = row ∧ x = col)

/-- A count over a list of cells is ours if it counts the same cells. -/
theorem cells_eq_around {Mined} {P : Cell → Prop} (distinct : mines.Nodup)
    (same : ∀ y x, (y, x) ∈ mines ∧ P (y, x) ↔ Counted rows cols Mined row col y x) :
    total mines (fun m => oneIf (P m)) = around rows cols Mined row col := by
  classical
  have counted (items : List Cell) (Q : Cell → Prop) : total items (fun m => oneIf (Q m)) = items.countP (Q ·) := by
    simp only [countP_eq_total, decide_eq_true_eq]
  rw [around, counted, counted]
  refine countP_eq_of_same_members distinct (nodup_pairs (nodup_near _) (nodup_near _)) fun (y, x) => ?_
  simp only [decide_eq_true_eq, same, Counted, mem_pairs, mem_near]
  exact iff_of_eq (by ac_rfl)

theorem lines_eq_around {Mined} {ys : List Nat} {xs : Nat → List Nat} {P : Nat → Nat → Prop} (onceY : ys.Nodup)
    (onceX : ∀ y, (xs y).Nodup) (same : ∀ y x, y ∈ ys ∧ x ∈ xs y ∧ P y x ↔ Counted rows cols Mined row col y x) :
    total ys (fun y => total (xs y) fun x => oneIf (P y x)) = around rows cols Mined row col := by
  rw [← cells_eq_around (mines := ys.flatMap fun y => (xs y).map (y, ·)) (P := fun m => P m.1 m.2)]
  · simp only [total_flatMap, total_map]
  · simp only [List.Nodup, List.pairwise_flatMap, List.pairwise_map]
    exact ⟨fun y _ => (onceX y).imp (by simp), onceY.imp (by simp +contextual)⟩
  · simp [← same, and_assoc]

/-! ## The two directions -/

/-- What our language asks of a decoded instance. -/
def Accepted (i : Instance) : Prop := WellFormed i ∧ Feasible i

/-- The cells of a board, in reading order. -/
def box (rows cols : Nat) : List Cell := pairs (List.range rows) (List.range cols)

theorem mem_box {m : Cell} : m ∈ box rows cols ↔ m.1 < rows ∧ m.2 < cols := by simp [box, mem_pairs]

theorem nodup_box : (box rows cols).Nodup := nodup_pairs List.nodup_range List.nodup_range

/-- Any property of cells picks out a list of distinct cells of the board. -/
theorem exists_cells (rows cols : Nat) (Chosen : Nat → Nat → Prop) : ∃ cells : List Cell,
    cells.Pairwise (fun a b => a.1 < b.1 ∨ a.1 = b.1 ∧ a.2 < b.2) ∧ cells.Nodup ∧
      ∀ m, m ∈ cells ↔ m.1 < rows ∧ m.2 < cols ∧ Chosen m.1 m.2 := by
  classical
  refine ⟨(box rows cols).filter fun m => Chosen m.1 m.2, .filter _ ?_, nodup_box.filter _,
    by simp [mem_box, and_assoc]⟩
  simp only [box, pairs, List.pairwise_flatMap, List.pairwise_map]
  exact ⟨fun _ _ => List.pairwise_lt_range.imp (by simp), List.pairwise_lt_range.imp (by simp +contextual)⟩

/-- To show that we accept a board, say which cells are mined. -/
theorem Solves.accepted {Mined} (solves : Solves rows cols clues Mined) : Accepted (rows, cols, clues) := by
  obtain ⟨mines, _, distinct, listed⟩ := exists_cells rows cols Mined
  simp only [Solves, around_eq_countP distinct listed] at solves
  refine ⟨fun (row, col, count) given => ?_, mines, distinct, fun m mined => ?_, fun (row, col, count) given => ?_⟩
  · obtain ⟨inRow, inCol, _, counted⟩ := solves _ _ _ given
    exact ⟨⟨inRow, inCol⟩, counted ▸ at_most_eight_touch distinct _⟩
  · exact ⟨((listed m).1 mined).1, ((listed m).1 mined).2.1⟩
  · exact ⟨fun mined => (solves _ _ _ given).2.2.1 ((listed _).1 mined).2.2, (solves _ _ _ given).2.2.2⟩

/-- `places` holds the `key` of each mine of a solution that has no needless mine, in reading order. -/
def Stores (rows cols : Nat) (clues : List Clue) (key : Nat → Nat → α) (Before : α → α → Prop)
    (places : List α) : Prop :=
  Solves rows cols clues (key · · ∈ places) ∧ (∀ row col count, (row, col, count) ∈ clues → count ≤ 8 ∧ key row col ∉ places) ∧
    places.Nodup ∧ places.Pairwise Before ∧ places.length ≤ rows * cols ∧ places.length ≤ 8 * clues.length ∧
    (∀ place ∈ places, ∃ y x, y < rows ∧ x < cols ∧ place = key y x) ∧
    ∀ place ∈ places, ∃ y x row col count, place = key y x ∧ (row, col, count) ∈ clues ∧ touches (row, col) (y, x)

/-- If we accept a board, then its mines can be stored under any keys that tell cells apart. -/
theorem Accepted.stores (accepted : Accepted (rows, cols, clues)) (key : Nat → Nat → α) (Before : α → α → Prop)
    (ordered : ∀ y x y' x', y < rows → x < cols → y' < rows → x' < cols → y < y' ∨ y = y' ∧ x < x' →
      key y x ≠ key y' x' ∧ Before (key y x) (key y' x')) :
    ∃ places, Stores rows cols clues key Before places := by
  obtain ⟨formed, any, witness⟩ := accepted
  obtain ⟨once, onBoard, fits⟩ := witness.near
  have needed m (mined : m ∈ (nearCells (rows, cols, clues)).filter (· ∈ any)) :=
    (mem_nearCells.1 (List.mem_filter.1 mined).1).1
  generalize (nearCells (rows, cols, clues)).filter (· ∈ any) = some at *
  obtain ⟨mines, sorted, distinct, listed⟩ := exists_cells rows cols fun y x => (y, x) ∈ some
  have inside {m} (mined : m ∈ mines) := (listed m).1 mined
  have stored y x (inRow : y < rows) (inCol : x < cols) :
      key y x ∈ mines.map (fun m => key m.1 m.2) ↔ (y, x) ∈ some := by
    refine ⟨fun found => ?_, fun mined => List.mem_map.2 ⟨(y, x), (listed _).2 ⟨inRow, inCol, mined⟩, rfl⟩⟩
    obtain ⟨⟨y', x'⟩, mined, same⟩ := List.mem_map.1 found
    obtain ⟨inRow', inCol', chosen⟩ := inside mined
    have := mt (ordered y x y' x' inRow inCol inRow' inCol') fun apart => apart.1 same.symm
    have := mt (ordered y' x' y x inRow' inCol' inRow inCol) fun apart => apart.1 same
    obtain ⟨rfl, rfl⟩ : y = y' ∧ x = x' := by omega
    exact chosen
  have apart := sorted.imp_of_mem fun a b =>
    ordered _ _ _ _ (inside a).1 (inside a).2.1 (inside b).1 (inside b).2.1
  have safe row col count (given : (row, col, count) ∈ clues) :=
    mt (stored row col (formed _ given).1.1 (formed _ given).1.2).1 (fits _ given).1
  refine ⟨mines.map fun m => key m.1 m.2, fun row col count given => ?_, fun _ _ _ given => ⟨(formed _ given).2, safe _ _ _ given⟩,
    List.pairwise_map.2 (apart.imp (·.1)), List.pairwise_map.2 (apart.imp (·.2)), ?_, ?_,
    List.forall_mem_map.2 fun m mined => ⟨_, _, (inside mined).1, (inside mined).2.1, rfl⟩,
    List.forall_mem_map.2 fun m mined => ?_⟩
  · obtain ⟨inRow, inCol⟩ := (formed _ given).1
    refine ⟨inRow, inCol, safe _ _ _ given, .trans ?_ (fits _ given).2⟩
    exact around_eq_countP once fun m => ⟨fun mined => have ⟨a, b⟩ := onBoard m mined; ⟨a, b, (stored _ _ a b).2 mined⟩,
      fun ⟨a, b, found⟩ => (stored _ _ a b).1 found⟩
  · rw [List.length_map]
    refine Nat.le_trans (length_le_of_subset distinct fun m h => mem_box.2 (onBoard m (inside h).2.2)) ?_
    simp [box, pairs, List.map_const']
  · rw [List.length_map, Nat.mul_comm]
    refine Nat.le_trans (length_le_of_subset distinct ?_) (length_flatMap_le fun q _ => length_neighbours_le (Clue.cell q))
    simpa only [List.mem_flatMap, mem_neighbours] using fun m mined => needed m (inside mined).2.2
  · obtain ⟨q, given, beside⟩ := needed m (inside mined).2.2
    exact ⟨_, _, q.1, q.2.1, q.2.2, rfl, given, beside⟩

/-- A language that reads a string as we do and then answers as we do is ours. -/
theorem same_language (language : Bits → Bool) (read : Bits → Option Instance)
    (Answer : Bits → Option Instance → Prop) (answers : ∀ x, (language x = true) = Answer x (read x))
    (reads : ∀ x, read x = decode x) (refuses : ∀ x, ¬ Answer x none)
    (sound : ∀ x rows cols clues, Answer x (some (rows, cols, clues)) → Accepted (rows, cols, clues))
    (complete : ∀ x rows cols clues, Accepted (rows, cols, clues) → Answer x (some (rows, cols, clues))) :
    ∀ x, language x = accepts x := by
  intro x
  rw [Bool.eq_iff_iff, answers, reads]
  cases decoded : decode (α := Instance) x with
  | none => simpa [accepts_of_decode_none decoded] using refuses x
  | some i => exact .trans ⟨sound x _ _ _, complete x _ _ _⟩ (accepts_of_decode_some decoded).symm

/-- Lets the kernel confirm a YES of ours without searching. -/
theorem accepts_of_witness {x : Bits} (mines : List Cell)
    (fits : (decode x).any fun i : Instance => WellFormed i ∧ IsWitness i mines) :
    accepts x = true := by
  simp only [Option.any_eq_true, decide_eq_true_eq] at fits
  obtain ⟨i, decoded, formed, witness⟩ := fits
  exact twin_decides_language.2 ⟨i, decoded, formed, mines, witness⟩

/-! ## Totals over a few known items -/

section
variable {items spots : List α} {f : α → Nat}

open Classical in
/-- How often a list holds an item. -/
noncomputable def times (items : List α) (a : α) : Nat := items.count a

theorem mem_iff_times (items : List α) (a) : a ∈ items ↔ 0 < times items a := by
  classical exact List.count_pos_iff.symm

theorem times_le_one (once : items.Nodup) (a) : times items a ≤ 1 := by
  classical exact List.nodup_iff_count.1 once a

theorem total_add {g} : total items (fun a => f a + g a) = total items f + total items g := by
  induction items <;> simp +arith [total_nil, total_cons, *]

/-- The part of a total that comes from some known items, each as often as the list holds it. -/
theorem total_among (once : spots.Nodup) :
    total spots (fun a => times items a * f a) = total items fun a => branch (a ∈ spots) (f a) 0 := by
  classical
  simp only [times]
  induction spots with
  | nil => simp [total_nil, branch, total_zero]
  | cons spot spots ih =>
    rw [List.nodup_cons] at once
    have first : items.count spot * f spot = total items fun a => branch (a = spot) (f a) 0 := by
      clear ih
      induction items with
      | nil => simp [total_nil]
      | cons a items ih => by_cases a = spot <;> simp +arith [total_cons, branch, Nat.add_mul, *] <;> rfl
    rw [total_cons, ih once.2, first, ← total_add]
    exact total_congr fun a _ => by by_cases a = spot <;> by_cases a ∈ spots <;> simp_all [branch]

theorem total_eq_among (once : spots.Nodup) (among : ∀ a ∈ items, ¬ a ∈ spots → f a = 0) :
    total items f = total spots fun a => times items a * f a :=
  (total_congr fun a listed => by by_cases a ∈ spots <;> simp [branch, *]).trans (total_among once).symm

theorem among_le_total (once : spots.Nodup) : total spots (fun a => times items a * f a) ≤ total items f := by
  rw [total_among once]
  induction items with
  | nil => exact Nat.le_refl _
  | cons a items ih => exact Nat.add_le_add (by by_cases a ∈ spots <;> simp [branch, *]) ih

/-- A total over a list without repeats needs only the items whose weight may not be zero. -/
theorem total_eq_window (distinct : items.Nodup) (once : spots.Nodup) (among : ∀ a ∈ items, ¬ a ∈ spots → f a = 0) :
    total items f = total spots fun a => branch (a ∈ items) (f a) 0 := by
  classical
  rw [total_eq_among once among]
  exact total_congr fun a _ => by by_cases a ∈ items <;> simp [branch, times, distinct.count, *]

end

/-! ## Cells that are numbered row by row -/

theorem indices_eq_around {Mined} {indices : List Nat} {P : Nat → Prop} (inCol : col < cols) (once : indices.Nodup)
    (same : ∀ y x, x < cols → (y * cols + x ∈ indices ∧ P (y * cols + x) ↔ Counted rows cols Mined row col y x)) :
    total indices (fun i => oneIf (P i)) = around rows cols Mined row col := by
  have small i : i % cols < cols := Nat.mod_lt _ (by omega)
  rw [← cells_eq_around (mines := indices.map fun i => (i / cols, i % cols)) (P := fun m => P (m.1 * cols + m.2))]
  · simp only [total_map, Nat.div_add_mod']
  · refine List.pairwise_map.2 (once.imp fun different equal => different ?_)
    simpa only [Nat.div_add_mod'] using congrArg (fun m : Cell => m.1 * cols + m.2) equal
  · refine fun y x => ⟨fun ⟨listed, holds⟩ => ?_, fun counted => ?_⟩
    · obtain ⟨i, listed, ⟨⟩⟩ := List.mem_map.1 listed
      exact (same _ _ (small i)).1 ⟨by rwa [Nat.div_add_mod'], holds⟩
    · have ⟨listed, holds⟩ := (same y x counted.2.2.1).2 counted
      exact ⟨List.mem_map.2 ⟨_, listed, by simp only [index_facts 0 cols y x counted.2.2.1]⟩, holds⟩

theorem index_ordered (cols y x y' x' : Nat) (inCol : x < cols) (before : y < y') : y * cols + x < y' * cols + x' :=
  Nat.lt_add_right _ ((index_facts y' cols y x inCol).2.2.2 before)

/-- The numbers of the cells in a clue's window. -/
def nearIndices (cols row col : Nat) : List Nat :=
  (pairs (near row) ((near col).filter (· < cols))).map fun m => m.1 * cols + m.2

theorem nodup_nearIndices (cols row col) : (nearIndices cols row col).Nodup := by
  refine List.pairwise_map.2 ((nodup_pairs (nodup_near _) ((nodup_near _).filter _)).imp_of_mem ?_)
  intro a b first second different same
  have one := index_facts 0 cols a.1 a.2 (by simpa using (List.mem_filter.1 (mem_pairs.1 first).2).2)
  have other := index_facts 0 cols b.1 b.2 (by simpa using (List.mem_filter.1 (mem_pairs.1 second).2).2)
  exact different (Prod.ext (by rw [← one.1, same, other.1]) (by rw [← one.2.1, same, other.2.1]))

theorem mem_nearIndices {i} (inCol : col < cols) :
    i ∈ nearIndices cols row col ↔ i / cols ∈ near row ∧ i % cols ∈ near col := by
  simp only [nearIndices, List.mem_map, mem_pairs, List.mem_filter, decide_eq_true_eq]
  refine ⟨?_, fun ⟨inRows, inCols⟩ => ⟨(_, _), ⟨inRows, inCols, Nat.mod_lt _ (by omega)⟩, Nat.div_add_mod' ..⟩⟩
  rintro ⟨m, ⟨inRows, inCols, small⟩, rfl⟩
  simpa only [index_facts 0 cols m.1 m.2 small] using And.intro inRows inCols

end Mineproof.Audit
