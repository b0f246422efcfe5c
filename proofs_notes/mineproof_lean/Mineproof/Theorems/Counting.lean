module
public import Mineproof.Complexity.InferenceAndCounting
public import Mineproof.Theorems.NPComplete
public import Mineproof.Theorems.Time.Exact

/-! # Counting solutions is #P-complete -/

public section
namespace Mineproof.Complexity
variable {α β : Type} {i : Instance} {mines : List Cell}

/-! ## Lists -/

theorem length_le_of_matching {l : List α} {m : List β} (once : l.Nodup) (Rel : α → β → Prop)
    (total : ∀ a ∈ l, ∃ b ∈ m, Rel a b)
    (one : ∀ a ∈ l, ∀ a' ∈ l, ∀ b, Rel a b → Rel a' b → a = a') : l.length ≤ m.length := by
  classical
  induction l generalizing m with
  | nil => simp
  | cons a l ih =>
    obtain ⟨b, listed, related⟩ := total a (.head _)
    rw [List.nodup_cons] at once
    have := @ih (m.erase b) once.2 (fun a' h =>
      have ⟨b', listed', related'⟩ := total a' (.tail _ h)
      have other : b' ≠ b := fun same =>
        once.1 (one a' (.tail _ h) a (.head _) b (same ▸ related') related ▸ h)
      ⟨b', (List.mem_erase_of_ne other).2 listed', related'⟩)
      fun a h a' h' => one a (.tail _ h) a' (.tail _ h')
    have := List.length_pos_of_mem listed
    grind

theorem mem_bitstrings {n w} : w ∈ bitstrings n ↔ w.length ≤ n := by
  induction n generalizing w with
  | zero => simp [bitstrings]
  | succ n ih => rcases w with _ | ⟨_ | _, w⟩ <;> simp [bitstrings, ih]

theorem nodup_bitstrings (n) : (bitstrings n).Nodup := by
  induction n with
  | zero => simp [bitstrings]
  | succ n ih =>
    exact List.nodup_cons.2 ⟨by simp, List.pairwise_flatMap.2 ⟨by simp, ih.imp (by grind)⟩⟩

theorem mem_placements {cells} : mines ∈ placements cells ↔ mines.Sublist cells := by
  induction cells generalizing mines with
  | nil => simp [placements]
  | cons c cells ih => simp [placements, ih, List.sublist_cons_iff]; grind

theorem nodup_placements {cells} (once : cells.Nodup) : (placements cells).Nodup := by
  induction cells with
  | nil => simp [placements]
  | cons c cells ih =>
    rw [List.nodup_cons] at once
    have fresh {m} (h : m ∈ placements cells) : c ∉ m :=
      fun within => once.1 ((mem_placements.1 h).subset within)
    exact List.pairwise_flatMap.2 ⟨by simp, (ih once.2).imp_of_mem fun a b ne => by
      have := fresh a; have := fresh b; grind⟩

/-! ## The frontier -/

abbrev Before (a b : Cell) : Prop := a.1 < b.1 ∨ a.1 = b.1 ∧ a.2 < b.2

theorem mem_frontier {cell} :
    cell ∈ frontier i ↔ OnBoard i cell ∧ ∃ clue ∈ i.clues, touches clue.cell cell := by
  rw [show frontier i = (allCells i).filter _ from rfl, List.mem_filter, mem_allCells,
    List.any_eq_true]

theorem nodup_frontier (i) : (frontier i).Nodup := (nodup_allCells (i := i)).filter _

theorem sorted_frontier (i) : (frontier i).Pairwise Before := by
  refine .filter _ ?_
  simp only [List.pairwise_flatMap, List.pairwise_map]
  exact ⟨fun _ _ => List.pairwise_lt_range.imp (by grind), List.pairwise_lt_range.imp (by grind)⟩

theorem eq_of_sorted {a b : List Cell} (same : a.Perm b) (x : a.Pairwise Before)
    (y : b.Pairwise Before) : a = b := same.eq_of_pairwise (by grind) x y

theorem perm_frontier (once : mines.Nodup) (near : ∀ mine ∈ mines, mine ∈ frontier i) :
    ((frontier i).filter (· ∈ mines)).Perm mines :=
  (List.perm_ext_iff_of_nodup ((nodup_frontier i).filter _) once).2 (by grind)

/-- The solutions that are counted. -/
def counted (i : Instance) : List (List Cell) := (placements (frontier i)).filter (IsWitness i ·)

theorem nodup_counted (i) : (counted i).Nodup := (nodup_placements (nodup_frontier i)).filter _

theorem mem_counted : mines ∈ counted i ↔ IsWitness i mines ∧ mines.Pairwise Before ∧
    ∀ mine ∈ mines, ∃ clue ∈ i.clues, touches clue.cell mine := by
  rw [counted, List.mem_filter, mem_placements, decide_eq_true_eq, and_comm]
  refine and_congr_right fun witness => ⟨fun part => ⟨(sorted_frontier i).sublist part,
    fun _ h => (mem_frontier.1 (part.subset h)).2⟩, fun ⟨sorted, near⟩ => ?_⟩
  rw [← eq_of_sorted (perm_frontier witness.1 fun m h => mem_frontier.2 ⟨witness.2.1 m h, near m h⟩)
    ((sorted_frontier i).filter _) sorted]
  exact List.filter_sublist

theorem solutionCount_eq {x} (reads : decode x = some i) (formed : WellFormed i) :
    solutionCount x = (counted i).length := by
  simp [solutionCount, reads, formed, counted, List.countP_eq_length_filter]

/-! ## Membership -/

/-- `w` is the one code of a sorted list of mines that all touch a clue. -/
def canonical (x w : Bits) : Bool :=
  (decode x).any fun i : Instance => (decode w).any fun mines : List Cell =>
    decide (encode mines = w) && decide (mines.Pairwise Before) &&
      mines.all fun mine => i.clues.any fun clue => touches clue.cell mine

theorem fast_sameBits : Fast fun s : Bits × Bits => decide (s.1 = s.2) :=
  .tailRec (fun s => !s.1.isEmpty && !s.2.isEmpty && decide (s.1.headD false = s.2.headD false))
    (fun s => (s.1.tail, s.2.tail)) (fun s => s.1.isEmpty && s.2.isEmpty) size .self
    (by rintro ⟨_ | ⟨_ | _, _⟩, _ | ⟨_ | _, _⟩⟩ <;> simp <;> grind) (by fast) (by fast) (by fast)

open Binary in
theorem fast_sorted : Fast fun l : List Cell => decide (l.Pairwise Before) := by
  refine .tailRec (fun l => !l.isEmpty && l.tail.all fun b =>
      decide ((l.headD (0, 0)).1 < b.1 ∨ (l.headD (0, 0)).1 = b.1 ∧ (l.headD (0, 0)).2 < b.2))
    List.tail List.isEmpty size .self ?_ (by fast [lt]) Fast.id.tail Fast.id.isEmpty
  rintro (_ | ⟨a, l⟩)
  · simp
  · simp only [List.pairwise_cons, List.isEmpty_cons, List.tail_cons, List.headD_cons, size_cons]
    grind

open Binary in
theorem fast_canonical : Fast fun p : Bits × Bits => canonical p.1 p.2 := by
  have cell := fast_decode_pair fast_decode fast_decode
  have mines := fast_decode_list cell
  have board := fast_decode_pair fast_decode
    (fast_decode_pair fast_decode (fast_decode_list (fast_decode_pair fast_decode cell)))
  have write : Fast fun l : List Cell => encode l := by simp only [encode]; fast [Binary.bits]
  unfold canonical touches
  fast [board.comp, mines.comp, write.comp, fast_sorted.comp,
    fast_sameBits.comp₂ (h := fun a b => decide (a = b)), le_succ]

theorem counting_inSharpP : SharpP solutionCount := by
  refine ⟨[0, 15], _, (fast_relation.and fast_canonical).isPolyTime, fun x => ?_⟩
  rcases reads : decode (α := Instance) x with _ | i
  · simp [solutionCount, relation, reads]
  by_cases formed : WellFormed i
  case neg => simp [solutionCount, relation, reads, formed]
  have accepts (w) : (relation x w && canonical x w) ↔ ∃ mines ∈ counted i, encode mines = w := by
    simp only [relation, canonical, reads, Option.any_some, Bool.and_eq_true, Option.any_eq_true,
      decide_eq_true_eq, List.all_eq_true, List.any_eq_true, mem_counted]
    constructor
    · rintro ⟨⟨m, one, _, witness⟩, _, two, ⟨same, sorted⟩, near⟩
      cases one.symm.trans two
      exact ⟨m, ⟨witness, sorted, near⟩, same⟩
    · rintro ⟨m, ⟨witness, sorted, near⟩, rfl⟩
      exact ⟨⟨m, decode_encode _, formed, witness⟩, m, decode_encode _, ⟨rfl, sorted⟩, near⟩
  rw [solutionCount_eq reads formed, List.countP_eq_length_filter, ← List.length_map (f := encode)]
  refine ((List.perm_ext_iff_of_nodup (List.pairwise_map.2 ((nodup_counted i).imp
    (mt encode_injective))) ((nodup_bitstrings _).filter _)).2 fun w => ?_).length_eq
  rw [List.mem_map, List.mem_filter, accepts, mem_bitstrings]
  refine (and_iff_right_of_imp ?_).symm
  rintro ⟨m, listed, rfl⟩
  obtain ⟨witness, _, near⟩ := mem_counted.1 listed
  simpa [polynomial, witnessBound, Nat.mul_comm] using
    length_encode_near_le reads witness.1 fun c h => mem_nearCells.2 ⟨near c h, witness.2.1 c h,
      fun clue given same => (witness.2.2 clue given).1 (same ▸ h)⟩

/-! ## Hardness -/

theorem reduce_frontier (f : Formula) (cell) (hidden : IsHidden (reduce f) cell) :
    cell ∈ frontier (reduce f) := by
  have seen (r : Room) : ∀ a < 8, ∀ b < 11, ∃ c ∈ r.clues,
      c.cell = (a, b) ∨ touches c.cell (a, b) := by
    cases r <;> decide +kernel
  obtain ⟨row, col⟩ := cell
  have : row < 7 * f.plan.height + 1 ∧ col < 10 * f.plan.width + 1 := hidden.1
  have := f.width_pos
  have : 0 < f.plan.height := Nat.succ_pos _
  obtain ⟨i, hi, j, hj, a, ha, b, hb, rfl, rfl⟩ : ∃ i < f.plan.height, ∃ j < f.plan.width,
      ∃ a < 8, ∃ b < 11, row = 7 * i + a ∧ col = 10 * j + b :=
    ⟨(row - 1) / 7, by omega, (col - 1) / 10, by omega, row - 7 * ((row - 1) / 7), by omega,
      col - 10 * ((col - 1) / 10), by omega, by omega, by omega⟩
  obtain ⟨c, given, near⟩ := seen (f.plan.room i j) a ha b hb
  have listed := (Plan.forall_clues (plan := f.plan) (property := (· ∈ (reduce f).clues))).1
    (fun _ h => h) i hi j hj c given
  obtain same | near := near
  · exact (hidden.2 (List.mem_map.2 ⟨_, listed, by rw [same]; rfl⟩)).elim
  · exact mem_frontier.2 ⟨hidden.1, _, listed, by
      simp only [touches, inRoom, decide_eq_true_eq] at near ⊢; grind⟩

/-- If the satisfying assignments are those of some items, each once, the board counts the items. -/
theorem solutionCount_reduce {f : Formula} (inScope : f.InScope) {items : List α}
    (once : items.Nodup) (truth : α → Assignment) (into : ∀ w ∈ items, Satisfies (truth w) f)
    (onto : ∀ v, Satisfies v f → ∃ w ∈ items, ∀ x < f.variables, v x = truth w x)
    (one : ∀ w ∈ items, ∀ u ∈ items, (∀ x < f.variables, truth w x = truth u x) → w = u) :
    items.length = solutionCount (encode (reduce f)) := by
  rw [solutionCount_eq (decode_encode _) (reduce_wellFormed f)]
  let Rel (w m) := ∀ x < f.variables, readAssignment m x = truth w x
  refine Nat.le_antisymm (length_le_of_matching once Rel (fun w h => ?_)
    fun w h u h' m a b => one w h u h' fun x lt => (a x lt).symm.trans (b x lt))
    (length_le_of_matching (nodup_counted _) (flip Rel)
      (fun m h => onto _ (solution_satisfies inScope (mem_counted.1 h).1)) fun m h n h' w a b => ?_)
  · obtain ⟨m, witness, reads⟩ := assignment_has_solution inScope (into w h)
    have same := perm_frontier witness.1 fun c mined => reduce_frontier f c
      ⟨witness.2.1 c mined, fun shown =>
        have ⟨clue, given, same⟩ := List.mem_map.1 shown
        (witness.2.2 clue given).1 (same ▸ mined)⟩
    refine ⟨(frontier (reduce f)).filter (· ∈ m),
      List.mem_filter.2 ⟨mem_placements.2 List.filter_sublist, decide_eq_true ?_⟩, ?_⟩
    · simpa only [IsWitness, Fits, same.mem_iff, same.nodup_iff, same.countP_eq] using witness
    · simpa only [Rel, readAssignment, same.mem_iff] using reads
  · rw [mem_counted] at h h'
    exact eq_of_sorted (same_assignment_same_mines h.1 h'.1
      fun x lt => (a x lt).trans (b x lt).symm) h.2.1 h'.2.1

/-- The clauses, with every variable that is not live held false. -/
def pin (clauses : List Clause) (live : List Nat) : Formula :=
  let n := ((live ++ clauses.flatMap (·.map (·.1))).flatMap fun x => List.range (x + 1)).length
  ⟨n, clauses ++ (List.range n).flatMap fun x => if x ∈ live then [] else [[(x, false)]]⟩

theorem lt_pin {clauses live x} (used : x ∈ live ++ clauses.flatMap (·.map (·.1))) :
    x < (pin clauses live).variables :=
  Nat.le_trans (by simp) (List.sublist_flatten_of_mem
    (List.mem_map_of_mem (f := fun x => List.range (x + 1)) used)).length_le

theorem pin_clauses (clauses live) : (pin clauses live).clauses = clauses ++
    (List.range (pin clauses live).variables).flatMap fun x =>
      if x ∈ live then [] else [[(x, false)]] := by rfl

theorem pin_inScope (clauses live) : (pin clauses live).InScope := by
  simp only [Formula.InScope, pin_clauses, List.forall_mem_append, List.forall_mem_flatMap]
  exact ⟨fun c h l within => lt_pin (List.mem_append_right _
    (List.mem_flatMap.2 ⟨c, h, List.mem_map_of_mem within⟩)), by grind⟩

theorem satisfies_pin {clauses live v} : Satisfies v (pin clauses live) ↔
    Satisfies v ⟨0, clauses⟩ ∧ ∀ x < (pin clauses live).variables, v x → x ∈ live := by
  simp only [Satisfies, pin_clauses, List.forall_mem_append, List.forall_mem_flatMap,
    List.mem_range]
  exact and_congr_right fun _ => forall₂_congr fun x _ => by split <;> simp [*]

open Unary in
theorem counting_sharpPComplete : CountingWanted := by
  refine ⟨counting_inSharpP, fun F ⟨p, R, poly, counts⟩ => ?_⟩
  obtain ⟨P, time, isPol, exclusive, verdict⟩ := poly.exclusive
  let m (x : Bits) := polynomial p x.length
  let T (x : Bits) := time (6 * x.length + 1 + 3 * m x)
  have quick := P.fast_exact.comp (f := fun x : Bits => (block (encode x), m x, T x))
    (by simp only [encode, m, T]; fast [pol isPol, pol (.polynomial p)])
  have board : Fast fun s : List Clause × List Nat => encode (reduce (pin s.1 s.2)) :=
    Fast.board (by delta pin; dsimp only; fast) (by delta pin; dsimp only; fast)
  refine ⟨_, (board.comp quick).isPolyTime, fun x =>
    ⟨?_, _, decode_encode _, reduce_wellFormed _, reduce_frontier _⟩⟩
  have good (w) : w ∈ (bitstrings (m x)).filter (fun w => R (x, w)) ↔
      w.length ≤ m x ∧ ¬P.At (block (encode x) ++ encode w) (T x) 0 P.rejects := by
    rw [List.mem_filter, mem_bitstrings]
    refine and_congr_right fun short => ?_
    have length (x : Bits) : (encode x).length = 3 * x.length := size_bits x
    rw [show block (encode x) ++ encode w = encode (x, w) from rfl,
      verdict (x, w) (T x) (isPol.mono (by simp only [length_encode_pair, length]; omega))]
    simp
  rw [counts, List.countP_eq_length_filter]
  refine solutionCount_reduce (pin_inScope _ _) ((nodup_bitstrings _).filter _)
    (P.truth (block (encode x)) (T x)) (fun w h => ?_) (fun v h => ?_) fun w h u h' same => ?_
  · obtain ⟨short, accepts⟩ := (good w).1 h
    exact satisfies_pin.2 ⟨P.truth_satisfies short accepts, fun _ _ => P.truth_live short⟩
  · obtain ⟨satisfies, live⟩ := satisfies_pin.1 h
    obtain ⟨w, short, accepts, same⟩ := P.eq_truth exclusive satisfies
    exact ⟨w, (good w).2 ⟨short, accepts⟩, fun y lt => Bool.eq_iff_iff.2
      ⟨fun set => same y (live y lt set) ▸ set, fun set => same y (P.truth_live short set) ▸ set⟩⟩
  · refine P.truth_injective (front := block (encode x)) (T := T x) (funext fun y => ?_)
    have agree (h) := same y (lt_pin (List.mem_append_left _ h))
    exact Bool.eq_iff_iff.2 ⟨fun set => agree (P.truth_live ((good w).1 h).1 set) ▸ set,
      fun set => agree (P.truth_live ((good u).1 h').1 set) ▸ set⟩

end Mineproof.Complexity
