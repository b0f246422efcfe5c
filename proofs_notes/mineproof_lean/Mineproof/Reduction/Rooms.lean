module
public import Mineproof.Reduction.Picture

/-!
# Rooms

A room is 8 rows by 11 columns, walled with mines that its clues force. Each wall has a door. The
west door carries a variable `x` across to the east door. The north door carries `s`, "this clause
is satisfied so far", and the south door passes it on with the room's literal added.
-/

@[expose] public section
namespace Mineproof

def westDoor : Cell := (3, 0)
def eastDoor : Cell := (3, 10)
def northDoor : Cell := (0, 6)
def southDoor : Cell := (7, 6)

inductive Room
  /-- The clause does not mention the variable. -/
  | cross
  /-- The clause has the variable. -/
  | pos
  /-- The clause has its negation. -/
  | neg
  /-- Starts a clause as not satisfied. -/
  | zero
  /-- Starts a clause as satisfied; or, at the bottom, insists that it is. -/
  | one
deriving DecidableEq

namespace Room

open Square in
def picture : Room → Picture
  | cross =>
    [[M, M, M, M, M, M, s, M, M, M, M],
     [M, 5, 3, 3, 4, 4, 5, 4, 5, 6, M],
     [M, 3, 1, 1, 2, M, S, M, 4, M, M],
     [x, X, 1, x, X, 3, x, M, 5, M, x],
     [M, 3, 1, 1, 1, 2, s, 4, M, 5, M],
     [M, 3, 0, 0, 0, 1, S, 3, X, 5, M],
     [M, 5, 3, 3, 3, 3, 3, 4, x, 6, M],
     [M, M, M, M, M, M, s, M, M, M, M]]
  | pos =>
    [[M, M, M, M, M, M, s, M, M, M, M],
     [M, 5, 4, 4, 5, 4, 5, 4, 5, 6, M],
     [M, 3, 2, M, 4, M, S, M, 4, M, M],
     [x, X, 3, x, d, c, 5, M, 5, M, x],
     [M, 3, 2, M, 3, 3, a, 4, M, 5, M],
     [M, 3, 1, 1, 1, 2, b, 4, X, 5, M],
     [M, 5, 3, 3, 3, 4, X, 5, x, 6, M],
     [M, M, M, M, M, M, a, M, M, M, M]]
  | neg =>
    [[M, M, M, M, M, M, s, M, M, M, M],
     [M, 6, x, 4, X, M, 6, 5, 5, 6, M],
     [M, X, 2, o, 5, M, S, M, M, 4, M],
     [x, 4, 3, M, b, a, 4, o, o, X, x],
     [M, M, 3, x, M, 5, c, 3, 2, 4, M],
     [M, 5, 3, X, M, 4, d, x, M, 5, M],
     [M, 6, M, 6, x, 5, 4, 6, M, 7, M],
     [M, M, M, M, M, M, c, M, M, M, M]]
  | zero =>
    [[M, M, M, M, M, M, M, M, M, M, M],
     [M, 5, 3, 3, 3, 3, 3, 3, 3, 5, M],
     [M, 3, 0, 0, 0, 0, 0, 0, 0, 3, M],
     [M, 3, 0, 0, 0, 0, 0, 0, 0, 3, M],
     [M, 3, 0, 0, 0, 0, 0, 0, 0, 3, M],
     [M, 3, 0, 0, 0, 0, 0, 0, 0, 3, M],
     [M, 5, 3, 3, 3, 2, 2, 2, 3, 5, M],
     [M, M, M, M, M, M, o, M, M, M, M]]
  | one =>
    [[M, M, M, M, M, M, M, M, M, M, M],
     [M, 5, 3, 3, 3, 3, 3, 3, 3, 5, M],
     [M, 3, 0, 0, 0, 0, 0, 0, 0, 3, M],
     [M, 3, 0, 0, 0, 0, 0, 0, 0, 3, M],
     [M, 3, 0, 0, 0, 0, 0, 0, 0, 3, M],
     [M, 3, 0, 0, 0, 0, 0, 0, 0, 3, M],
     [M, 5, 3, 3, 3, 3, 3, 3, 3, 5, M],
     [M, M, M, M, M, M, M, M, M, M, M]]

/-- The west and north doors for which the room has a solution. -/
def admits : Room → (x s : Bool) → Bool
  | zero, x, s | one, x, s => x && s
  | _, _, _ => true

/-- The south door, given the west and north doors. -/
def output : Room → (x s : Bool) → Bool
  | cross, _, s => s
  | pos, x, s => s || x
  | neg, x, s => s || !x
  | zero, _, _ => false
  | one, _, _ => true

end Room

/-- A matrix of rooms. Neighbouring rooms share a wall, and so a door. -/
structure Plan where
  height : Nat
  width : Nat
  room : Nat → Nat → Room

/-- Where the first cell of room `(i, j)` lies on the board. -/
def roomCorner (i j : Nat) : Cell := (7 * i, 10 * j)

def Plan.clues (plan : Plan) : List Clue :=
  (List.range plan.height).flatMap fun i => (List.range plan.width).flatMap fun j =>
    (plan.room i j).picture.cluesAt (roomCorner i j)

def Plan.board (plan : Plan) : Instance := (7 * plan.height + 1, 10 * plan.width + 1, plan.clues)

end Mineproof
