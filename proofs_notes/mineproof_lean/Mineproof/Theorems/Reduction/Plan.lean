module
public import Mineproof.Theorems.Reduction.Rooms

/-!
# Rooms compose

The solutions of a plan's board are the settings of its doors that every room allows.
-/

@[expose] public section
namespace Mineproof
variable {plan : Plan} {layout : Layout} {i j : Nat}

/-! ## A board is solved room by room -/

structure Plan.SolvedBy (plan : Plan) (layout : Layout) : Prop where
  onBoard : ∀ cell, layout cell → OnBoard plan.board cell
  rooms : ∀ i < plan.height, ∀ j < plan.width,
    (plan.room i j).picture.SolvedBy (view layout (roomCorner i j))

theorem Plan.forall_clues {property : Clue → Prop} : (∀ clue ∈ plan.board.clues, property clue) ↔
    ∀ i < plan.height, ∀ j < plan.width,
      ∀ clue ∈ (plan.room i j).picture.cluesAt (roomCorner i j), property clue := by
  simp only [board, clues, List.forall_mem_flatMap, List.mem_range]

theorem Plan.isWitness_iff {mines} :
    IsWitness plan.board mines ↔ mines.Nodup ∧ plan.SolvedBy (· ∈ mines) := by
  refine and_congr_right fun distinct => ?_
  rw [forall_clues]
  simp only [fits_iff_obeys distinct, (Room.isExact _).obeys_cluesAt]
  exact ⟨fun ⟨onBoard, rooms⟩ => ⟨fun cell mined => onBoard cell (of_decide_eq_true mined), rooms⟩,
    fun ⟨onBoard, rooms⟩ => ⟨fun cell mined => onBoard cell (decide_eq_true mined), rooms⟩⟩

/-- Every cell of the board lies in some room. -/
theorem Plan.exists_room (tall : 0 < plan.height) (wide : 0 < plan.width) {cell}
    (onBoard : OnBoard plan.board cell) : ∃ i < plan.height, ∃ j < plan.width, ∃ spot,
      Room.frame.Has spot ∧ cell = shift (roomCorner i j) spot := by
  obtain ⟨row, col⟩ := cell
  have : row < 7 * plan.height + 1 ∧ col < 10 * plan.width + 1 := onBoard
  refine ⟨(row - 1) / 7, by omega, (col - 1) / 10, by omega,
    (row - 7 * ((row - 1) / 7), col - 10 * ((col - 1) / 10)), ?_, Prod.ext ?_ ?_⟩ <;>
    dsimp only [Frame.Has, shift, roomCorner] <;> omega

theorem Plan.SolvedBy.exists_witness (solves : plan.SolvedBy layout) :
    ∃ mines, IsWitness plan.board mines ∧ (fun cell => decide (cell ∈ mines)) = layout := by
  have same : (fun cell => decide (cell ∈ (allCells plan.board).filter layout)) = layout := by
    funext cell
    have := solves.onBoard cell
    grind [mem_allCells]
  exact ⟨_, isWitness_iff.2 ⟨nodup_allCells.filter _, same.symm ▸ solves⟩, same⟩

theorem Plan.wellFormed (plan : Plan) : WellFormed plan.board :=
  forall_clues.2 fun i _ j _ clue given => by
    have := (plan.room i j).isExact.cluesAt_within given
    grind [board, roomCorner]

theorem Plan.length_clues_le (plan : Plan) :
    plan.clues.length ≤ plan.height * (plan.width * 54) := by
  refine Nat.le_trans (length_flatMap_le (bound := plan.width * 54) fun i _ => ?_) (by simp)
  refine Nat.le_trans (length_flatMap_le (bound := 54) fun j _ => ?_) (by simp)
  simpa [Picture.cluesAt] using (plan.room i j).length_clues_le

/-! ## From a solution to its doors -/

/-- The west and north doors of each room. Its others are those of its neighbours. -/
structure Doors where
  west : Nat → Nat → Bool
  north : Nat → Nat → Bool

def doorsOf (layout : Layout) : Doors where
  west i j := view layout (roomCorner i j) westDoor
  north i j := view layout (roomCorner i j) northDoor

structure Room.Allows (room : Room) (doors : Doors) (i j : Nat) : Prop where
  admits : room.admits (doors.west i j) (doors.north i j)
  east : doors.west i (j + 1) = doors.west i j
  south : doors.north (i + 1) j = room.output (doors.west i j) (doors.north i j)

def Plan.Allows (plan : Plan) (doors : Doors) : Prop :=
  ∀ i < plan.height, ∀ j < plan.width, (plan.room i j).Allows doors i j

theorem Plan.SolvedBy.allows (solves : plan.SolvedBy layout) : plan.Allows (doorsOf layout) := by
  intro i hi j hj
  obtain ⟨admits, pictured⟩ := (Room.isExact _).shown_of_solvedBy (solves.rooms i hi j hj)
  obtain ⟨across, down⟩ := Room.solution_walls _ _ _ admits
  exact ⟨admits, (pictured eastDoor (by decide)).trans (down 3 (by decide)).2,
    (pictured southDoor (by decide)).trans (across 6 (by decide)).2⟩

/-- Solutions with the same doors are the same. -/
theorem Plan.SolvedBy.eq_of_same_doors {other : Layout} (solves : plan.SolvedBy layout)
    (solves' : plan.SolvedBy other) (tall : 0 < plan.height) (wide : 0 < plan.width)
    (same : ∀ i < plan.height, ∀ j < plan.width,
      (doorsOf layout).west i j = (doorsOf other).west i j ∧
      (doorsOf layout).north i j = (doorsOf other).north i j) : layout = other := by
  funext cell
  by_cases onBoard : OnBoard plan.board cell
  · obtain ⟨i, hi, j, hj, spot, within, rfl⟩ := exists_room tall wide onBoard
    change view layout (roomCorner i j) spot = view other (roomCorner i j) spot
    rw [((Room.isExact _).shown_of_solvedBy (solves.rooms i hi j hj)).2 spot within,
      ((Room.isExact _).shown_of_solvedBy (solves'.rooms i hi j hj)).2 spot within]
    dsimp only [doorsOf] at same ⊢
    rw [(same i hi j hj).1, (same i hi j hj).2]
  · rw [Bool.eq_false_iff.2 (mt (solves.onBoard cell) onBoard),
      Bool.eq_false_iff.2 (mt (solves'.onBoard cell) onBoard)]

/-! ## From doors to a solution -/

/-- Walls and doors on the shared lines, and each room's picture between them. -/
def Plan.fill (plan : Plan) (doors : Doors) : Layout := fun cell =>
  let i := cell.1 / 7
  let j := cell.2 / 10
  OnBoard plan.board cell &&
    if cell.1 % 7 = 0 then cell.2 % 10 != 6 || doors.north i j
    else if cell.2 % 10 = 0 then cell.1 % 7 != 3 || doors.west i j
    else (plan.room i j).picture.solution (doors.west i j) (doors.north i j)
      (cell.1 % 7, cell.2 % 10)

variable {doors : Doors}

theorem Plan.Allows.view_fill (allows : plan.Allows doors) (hi : i < plan.height)
    (hj : j < plan.width) (cell) (within : Room.frame.Has cell) :
    view (plan.fill doors) (roomCorner i j) cell =
      (plan.room i j).picture.solution (doors.west i j) (doors.north i j) cell := by
  obtain ⟨row, col⟩ := cell
  obtain ⟨admits, east, south⟩ := allows i hi j hj
  have across := (Room.solution_walls _ _ _ admits).1 col within.2
  have down := (Room.solution_walls _ _ _ admits).2 row within.1
  have onBoard : OnBoard plan.board (shift (roomCorner i j) (row, col)) := by
    grind [board, shift, roomCorner]
  rw [view, fill, decide_eq_true onBoard, Bool.true_and]
  simp only [shift, roomCorner, Nat.mul_add_mod, Nat.mul_add_div, Nat.zero_lt_succ]
  -- The south and east walls count as part of the next room.
  obtain rfl | short : row = 7 ∨ row < 7 := by have : row < 8 := within.1; omega
  all_goals obtain rfl | narrow : col = 10 ∨ col < 10 := by have : col < 11 := within.2; omega
  all_goals simp only [Nat.mod_eq_of_lt, Nat.div_eq_of_lt, *]; grind

theorem Plan.Allows.fill_solves (allows : plan.Allows doors) : plan.SolvedBy (plan.fill doors) where
  onBoard _ mined := of_decide_eq_true (Bool.and_eq_true_iff.1 mined).1
  rooms _ hi _ hj :=
    (Room.isExact _).solvedBy_of_shown (allows _ hi _ hj).admits (allows.view_fill hi hj)

theorem Plan.Allows.west_fill (allows : plan.Allows doors) (hi : i < plan.height)
    (hj : j < plan.width) : (doorsOf (plan.fill doors)).west i j = doors.west i j :=
  (allows.view_fill hi hj westDoor (by decide)).trans
    ((Room.solution_walls _ _ _ (allows i hi j hj).admits).2 3 (by decide)).1

end Mineproof
