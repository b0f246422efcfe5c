module
public import Mineproof.Circuit.Gadgets
public import Mineproof.Theorems.Reduction.Picture

/-!
# A gadget has one solution for each row of its table, and no other

The kernel checks each gadget by computing, and again upside down where it is used so.
-/

@[expose] public noncomputable section
namespace Mineproof

/-- What a gadget's ports hold; `none` where it has no port. `entry` and `exit` are vertical. -/
structure Ports where
  (west entry east exit : Option Bool := none)
deriving DecidableEq

namespace Gadget

/-- The gadget's table. A bit that the gadget does not read is false. -/
def ports : Gadget → (x s : Bool) → Option Ports
  | blank,          false, false => some {}
  | input,          x,     false => some { east := x }
  | const value,    false, false => some { east := value }
  | wire,           x,     false => some { west := x, east := x }
  | not,            x,     false => some { west := x, east := !x }
  | output _,       x,     false => some { west := x }
  | splitter,       x,     false => some { west := x, east := x, exit := x }
  | turnDown,       x,     false => some { west := x, exit := x }
  | turnEast,       false, s     => some { entry := s, east := s }
  | wireVertical,   false, s     => some { entry := s, exit := s }
  | crossing,       x,     s     => some { west := x, entry := s, east := x, exit := s }
  | gate operation, x,     s     => some { west := x, entry := s, east := operation.apply x s }
  | _,              _,     _     => none

/-- Only an output can refuse the value that it is handed. -/
def accepts : Gadget → (x : Bool) → Bool
  | output (some wanted), x => x == wanted
  | _, _ => true

/-- The gadgets that have a vertical port. -/
def vertical : List Gadget :=
  [splitter, turnDown, turnEast, wireVertical, crossing, gate .and, gate .or, gate .xor]

def horizontal : List Gadget :=
  [blank, input, const false, const true, wire, not, output none, output false, output true]

theorem width_pos (gadget : Gadget) : 0 < gadget.width := by unfold width; split <;> decide

theorem isSome_east {gadget : Gadget} {x s p} (row : gadget.ports x s = some p) :
    p.east.isSome = gadget.leadsEast := by
  unfold ports at row; split at row <;> cases row <;> rfl

end Gadget

def westPort : Cell := (3, 0)

namespace Tile

def eastPort (tile : Tile) : Cell := (3, 6 * tile.gadget.width)
def entryPort (tile : Tile) : Cell := (if tile.up then 6 else 0, 3)
def exitPort (tile : Tile) : Cell := (if tile.up then 0 else 6, 3)

/-- An input has no west port, and shows its `x` in the east. -/
abbrev frame (tile : Tile) : Frame where
  rows := 7
  cols := 6 * tile.gadget.width + 1
  xCell := if tile.gadget = .input then tile.eastPort else westPort
  sCell := tile.entryPort

def admits (tile : Tile) (x s : Bool) : Bool :=
  (tile.gadget.ports x s).isSome && tile.gadget.accepts x

/-- The mines on the rim are the ports that hold true. -/
def MinesRim (tile : Tile) (p : Ports) (cell : Cell) : Prop :=
  cell = westPort ∧ p.west = true ∨ cell = tile.entryPort ∧ p.entry = true ∨
    cell = tile.eastPort ∧ p.east = true ∨ cell = tile.exitPort ∧ p.exit = true
deriving Decidable

/-- The tiles that a board may have. -/
def all : List Tile :=
  (Gadget.horizontal ++ Gadget.vertical).map (⟨·, false⟩) ++ Gadget.vertical.map (⟨·, true⟩)

theorem down_mem_all (gadget : Gadget) : ⟨gadget, false⟩ ∈ all := by
  rcases gadget with _ | _ | (_ | _) | _ | _ | (_ | _ | _) | _ | _ | _ | _ | _ | (_ | _ | _) <;>
    decide

theorem vertical_mem_all : ∀ gadget ∈ Gadget.vertical, ∀ up, ⟨gadget, up⟩ ∈ all := by decide

/-- A tile's solutions are those that its picture shows for the rows that it admits. -/
theorem isExact : ∀ tile ∈ all, tile.picture.IsExact tile.frame tile.admits := by
  simp only [all, Gadget.horizontal, Gadget.vertical, List.cons_append, List.nil_append, List.map,
    List.forall_mem_cons]
  -- One tile at a time, since the kernel keeps all that it has computed until a check ends.
  repeat refine ⟨by decide +kernel, ?_⟩
  nofun

/-- The rim is safe but for the ports, which hold what the table says. -/
def KeepsRim (tile : Tile) (p : Ports) (shown : Layout) : Prop :=
  ∀ row < 7, ∀ col < tile.frame.cols, ¬tile.frame.Encloses (row, col) →
    (shown (row, col) ↔ tile.MinesRim p (row, col))

instance {tile p shown} : Decidable (KeepsRim tile p shown) := Nat.decidableBallLT _ _

theorem KeepsRim.mined_iff {tile : Tile} {p shown spot} (keeps : tile.KeepsRim p shown)
    (within : tile.frame.Has spot) (onRim : ¬tile.frame.Encloses spot) :
    shown spot ↔ tile.MinesRim p spot := keeps spot.1 within.1 spot.2 within.2 onRim

/-- Each tile's picture has its table's ports on its rim, and no other mine there. -/
theorem solution_keepsRim : ∀ tile ∈ all, ∀ x s, ∀ p ∈ tile.gadget.ports x s,
    tile.KeepsRim p (tile.picture.solution x s) := by decide +kernel

variable {tile : Tile} {x s : Bool} {p : Ports} {layout : Layout}

/-- An input shows its `x` in the east. -/
theorem solution_input (input : tile.gadget = .input) (x s) :
    tile.picture.solution x s tile.eastPort = x := by
  obtain ⟨_, _ | _⟩ := tile <;> cases input <;> rfl

/-- Once the signals that enter a tile are known, its clues fix all of its cells. -/
theorem solvedBy_iff (listed : tile ∈ all) (row : tile.gadget.ports x s = some p)
    (west : ∀ bit, p.west = some bit → layout westPort = bit)
    (entry : ∀ bit, p.entry = some bit → layout tile.entryPort = bit)
    (input : tile.gadget = .input → layout tile.eastPort = x) :
    tile.picture.SolvedBy layout ↔ tile.gadget.accepts x ∧
      ∀ cell, tile.frame.Has cell → layout cell = tile.picture.solution x s cell := by
  refine ⟨fun solves => ?_, fun ⟨accepted, shown⟩ =>
    (isExact tile listed).solvedBy_of_shown (by simp [admits, row, accepted]) shown⟩
  obtain ⟨admitted, shown⟩ := (isExact tile listed).shown_of_solvedBy solves
  rw [admits, Bool.and_eq_true] at admitted
  obtain ⟨rfl, rfl⟩ : layout tile.frame.xCell = x ∧ layout tile.frame.sCell = s := by
    have known := admitted.1
    clear shown solves admitted listed
    obtain ⟨gadget, up⟩ := tile
    unfold Gadget.ports at row known
    split at row <;> cases row <;> split at known <;> simp_all
  exact ⟨admitted.2, shown⟩

end Mineproof.Tile
