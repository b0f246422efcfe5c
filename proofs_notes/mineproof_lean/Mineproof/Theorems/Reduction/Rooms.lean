module
public import Mineproof.Reduction.Rooms
public import Mineproof.Theorems.Reduction.Picture

/-!
# A room has the solutions that its picture shows, and no other

Everything here is finite, and the kernel checks it by computing.
-/

@[expose] public section
namespace Mineproof.Room

abbrev frame : Frame := { rows := 8, cols := 11, xCell := westDoor, sCell := northDoor }

/-- A room's solutions are those that its picture shows for the doors that it admits. -/
theorem isExact (room : Room) : room.picture.IsExact frame room.admits := by
  cases room <;> decide +kernel

theorem length_clues_le (room : Room) : room.picture.clues.length ≤ 54 := by
  cases room <;> decide +kernel

/-- The walls are mines but for the doors, which hold what the room says. -/
theorem solution_walls (room : Room) : ∀ x s, room.admits x s →
    (∀ col < 11, room.picture.solution x s (0, col) = (col != 6 || s) ∧
      room.picture.solution x s (7, col) = (col != 6 || room.output x s)) ∧
    (∀ row < 8, room.picture.solution x s (row, 0) = (row != 3 || x) ∧
      room.picture.solution x s (row, 10) = (row != 3 || x)) := by
  cases room <;> decide +kernel

end Mineproof.Room
