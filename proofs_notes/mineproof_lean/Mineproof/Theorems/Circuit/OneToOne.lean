module
public import Mineproof.Reduction.Assignment
public import Mineproof.Theorems.Circuit.Schedule

/-!
# A circuit's board has one solution for each input on which it gives its outputs

Once its tracks are equally long, a diagram's tiles cover its whole board.
-/

public section
namespace Mineproof

namespace Diagram
variable {d : Diagram} {track : Nat}

theorem tiles_eq_nil (beyond : d.tracks.length ≤ track) : d.tiles track = [] := by
  simp [tiles, beyond]

theorem forall_clues {property : Clue → Prop} : (∀ clue ∈ d.board.clues, property clue) ↔
    ∀ track, ∀ clue ∈ trackClues track (d.tiles track), property clue := by
  simp only [board, clues, List.forall_mem_flatMap, List.mem_range]
  refine forall_congr' fun track => ?_
  by_cases within : track < d.tracks.length
  · simp only [within, forall_const]
  · simp [tiles_eq_nil (Nat.le_of_not_lt within), trackClues]

theorem trackClues_within {tiles clue} (listed : ∀ tile ∈ tiles, tile ∈ Tile.all)
    (given : clue ∈ trackClues track tiles) :
    clue.1 < 6 * track + 6 ∧ clue.2.1 < 6 * columns tiles ∧ clue.count ≤ 8 := by
  induction tiles with
  | nil => cases given
  | cons tile earlier ih =>
    rw [List.forall_mem_cons] at listed
    rw [show columns (tile :: earlier) = tile.gadget.width + columns earlier from rfl]
    obtain old | new := List.mem_append.1 given
    · have := ih listed.2 old
      omega
    · have := (Tile.isExact tile listed.1).cluesAt_within new
      dsimp only at this
      omega

theorem wellFormed (listed : ∀ track, ∀ tile ∈ d.tiles track, tile ∈ Tile.all) :
    WellFormed d.board := by
  simp only [WellFormed, board, clues, List.forall_mem_flatMap]
  intro track within clue given
  have := trackClues_within (listed track) given
  have : columns (d.tiles track) ≤ d.width := length_le_longest within
  have := List.mem_range.1 within
  exact ⟨⟨show clue.1 < 6 * _ + 1 by omega, show clue.2.1 < 6 * _ + 1 by omega⟩, by omega⟩

theorem height_extend (within : track < d.tracks.length) (n) :
    (d.extend track n).tracks.length = d.tracks.length := by
  induction n generalizing d with
  | zero => rfl
  | succ n ih => rw [extend, ih] <;> simp [put, store] <;> omega

theorem height_align : (d.apply .align).tracks.length = d.tracks.length :=
  List.foldlRecOn (motive := fun next : Diagram => next.tracks.length = d.tracks.length) _ _ rfl
    fun _ same _ listed => (height_extend (same ▸ List.mem_range.1 listed) _).trans same

theorem length_align :
    (d.apply .align).length track = if track < d.tracks.length then d.width else 0 := by
  simp only [apply, length_level, List.mem_range]
  exact ite_congr rfl (fun _ => rfl) fun beyond =>
    congrArg columns (tiles_eq_nil (Nat.le_of_not_lt beyond))

/-- Once the tracks are equally long, the tiles cover the board, if there is a tile at all. -/
theorem covers_align (begun : 0 < d.length track) {signal loose cell} :
    Front.Covers ⟨(d.apply .align).length, signal, loose⟩ cell ↔
      OnBoard (d.apply .align).board cell := by
  have within : track < d.tracks.length := Nat.lt_of_not_le fun beyond => by
    simp [length, tiles_eq_nil beyond, columns] at begun
  have wide : d.length track ≤ d.width := length_le_longest (List.mem_range.2 within)
  have width : (d.apply .align).width = d.width := by
    rw [width, longest, height_align,
      List.map_congr_left fun _ listed => length_align.trans (if_pos (List.mem_range.1 listed))]
    simp [List.map_const', List.max?_replicate, Nat.ne_zero_of_lt within]
  simp only [Front.Covers, length_align, OnBoard, Instance.rows, Instance.cols, board, height_align,
    width]
  exact ⟨fun ⟨other, covered⟩ => by split at covered <;> omega,
    fun _ => ⟨(cell.1 - 1) / 6, by split <;> omega⟩⟩

end Diagram

variable {c : Circuit}

/-- An output's gadget is on some track. -/
theorem Circuit.exists_tile (formed : c.WellFormed) :
    ∃ track, 0 < (Diagram.draw c.inputs c.schedule.moves).length track := by
  obtain ⟨output, rest, outputs⟩ := List.exists_cons_of_ne_nil formed.1
  obtain ⟨gadget, track, earlier, last⟩ :
      ∃ gadget track earlier, c.schedule.moves = .place gadget track :: earlier := by
    rw [schedule, outputs]
    exact ⟨_, _, _, rfl⟩
  have := gadget.width_pos
  exact ⟨track, by simp [last, Diagram.draw, Diagram.apply, Diagram.length_put, update]; omega⟩

/-- The board of any circuit is well formed. -/
theorem reduceCircuit_wellFormed (formed : c.WellFormed) : WellFormed (reduceCircuit c) :=
  Diagram.wellFormed ((c.schedule_computes formed fun _ => false).level _).listed

/--
For given inputs there is one layout to be had. It is the only solution that shows them if they
satisfy the circuit, and otherwise no solution does.
-/
theorem reduceCircuit_settles (formed : c.WellFormed) (input : Assignment) :
    ∃ solution : Layout, ∀ layout : Layout,
      (∀ clue ∈ (reduceCircuit c).clues, Obeys layout clue) ∧
        (∀ v < c.inputs, layout (inputCell v) = input v) ↔
      c.SatisfiedBy input ∧
        ∀ cell, OnBoard (reduceCircuit c) cell → layout cell = solution cell := by
  obtain ⟨track, begun⟩ := c.exists_tile formed
  obtain ⟨solution, _, unique⟩ := ((c.schedule_computes formed input).level (List.range _)).settles
  refine ⟨solution, fun layout => Iff.trans ?_ ((unique layout).trans (and_congr_right fun _ =>
    forall_congr' fun _ => imp_congr_left (Diagram.covers_align begun)))⟩
  exact and_congr Diagram.forall_clues
    (forall₂_congr fun v early => by rw [Circuit.value_of_input early])

/-- The board's solutions correspond one to one to the inputs on which the circuit is satisfied. -/
theorem reduceCircuit_one_to_one (formed : c.WellFormed) :
    OneToOne c.inputs c.SatisfiedBy (IsWitness (reduceCircuit c)) readInputs := by
  have obeys {mines} (witness : IsWitness (reduceCircuit c) mines) (clue) (given) :=
    (fits_iff_obeys witness.1).1 (witness.2.2 clue given)
  refine ⟨fun mines witness => ?_, fun input satisfied => ?_, fun mines others one two same => ?_⟩
  · have ⟨_, unique⟩ := reduceCircuit_settles formed (readInputs mines)
    exact ((unique _).1 ⟨obeys witness, fun _ _ => rfl⟩).1
  · have ⟨solution, unique⟩ := reduceCircuit_settles formed input
    have distinct := (nodup_allCells (i := reduceCircuit c)).filter solution
    have ⟨solves, shows⟩ := (unique (· ∈ (allCells (reduceCircuit c)).filter solution)).2
      ⟨satisfied, fun cell onBoard => by simp [mem_allCells.2 onBoard]⟩
    exact ⟨_, ⟨distinct, fun _ mined => mem_allCells.1 (List.mem_filter.1 mined).1,
      fun clue given => (fits_iff_obeys distinct).2 (solves clue given)⟩, shows⟩
  · have ⟨_, unique⟩ := reduceCircuit_settles formed (readInputs others)
    have equal (cell) (onBoard) := decide_eq_decide.1
      ((((unique _).1 ⟨obeys one, same⟩).2 cell onBoard).trans
        (((unique _).1 ⟨obeys two, fun _ _ => rfl⟩).2 cell onBoard).symm)
    exact (List.perm_ext_iff_of_nodup one.1 two.1).2 fun cell =>
      ⟨fun mined => (equal cell (one.2.1 _ mined)).1 mined,
        fun mined => (equal cell (two.2.1 _ mined)).2 mined⟩

/-- The board is feasible exactly when the circuit can give its outputs. -/
theorem reduceCircuit_feasible_iff_satisfiable (formed : c.WellFormed) :
    Feasible (reduceCircuit c) ↔ ∃ input, c.SatisfiedBy input :=
  have matched := reduceCircuit_one_to_one formed
  ⟨fun ⟨_, witness⟩ => ⟨_, matched.into _ witness⟩,
    fun ⟨_, satisfied⟩ => (matched.onto _ satisfied).imp fun _ => And.left⟩

end Mineproof
