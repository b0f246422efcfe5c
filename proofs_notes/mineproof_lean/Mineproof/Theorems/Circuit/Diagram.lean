module
public import Mineproof.Theorems.Circuit.Front

/-!
# What each move does to the signals

Fix the values of the inputs. After each move the board so far has one solution that shows them, and
the tracks end in the values that the move's gadget gives. Later files need not think about cells.
-/

@[expose] public section
namespace Mineproof

theorem getD_store {α : Type} (items : List α) (default index item i) :
    (store items default index item).getD i default =
      update (items.getD · default) index item i := by
  simp only [store, update]
  grind

namespace Diagram
variable {d : Diagram} {track : Nat} {tile : Tile}

/-! ## The shape of a diagram -/

theorem tiles_put : (d.put track tile).tiles = update d.tiles track (tile :: d.tiles track) :=
  funext (getD_store _ _ _ _)

theorem length_put :
    (d.put track tile).length = update d.length track (d.length track + tile.gadget.width) := by
  funext other
  by_cases same : other = track <;> simp [length, tiles_put, update, columns, same, Nat.add_comm]

theorem length_extend (n) :
    (d.extend track n).length = update d.length track (d.length track + n) := by
  induction n generalizing d with
  | zero => funext other; grind [extend, update]
  | succ n ih => funext other; rw [extend, ih, length_put]; grind [update, Gadget.width]

theorem length_le_longest {tracks} (listed : track ∈ tracks) : d.length track ≤ d.longest tracks :=
  List.le_max?_getD_of_mem (List.mem_map_of_mem listed)

theorem length_level {tracks} :
    (d.level tracks).length track =
      if track ∈ tracks then d.longest tracks else d.length track := by
  have fold (goal) (tracks : List Nat) (d : Diagram) :
      (tracks.foldl (fun next t => next.extend t (goal - next.length t)) d).length track =
        if track ∈ tracks then max goal (d.length track) else d.length track := by
    induction tracks generalizing d with
    | nil => rfl
    | cons first rest ih => rw [List.foldl_cons, ih, length_extend]; grind [update]
  rw [level, fold]
  exact ite_congr rfl (fun listed => Nat.max_eq_left (length_le_longest listed)) fun _ => rfl

/-! ## The solutions of a diagram -/

def SolvedBy (d : Diagram) (layout : Layout) : Prop :=
  ∀ track, ∀ clue ∈ trackClues track (d.tiles track), Obeys layout clue

theorem solvedBy_put (listed : tile ∈ Tile.all) {layout} : (d.put track tile).SolvedBy layout ↔
    d.SolvedBy layout ∧ tile.picture.SolvedBy (view layout (6 * track, 6 * d.length track)) := by
  have clues (other) : trackClues other ((d.put track tile).tiles other) =
      trackClues other (d.tiles other) ++
        if other = track then tile.picture.cluesAt (6 * track, 6 * d.length track) else [] := by
    by_cases same : other = track <;> simp [tiles_put, update, same, trackClues, length]
  simp only [SolvedBy, clues, ← (Tile.isExact tile listed).obeys_cluesAt,
    List.forall_mem_append, forall_and]
  exact and_congr_right fun _ =>
    ⟨fun obeys => by simpa only [if_true] using obeys track, fun obeys _ => by split <;> simp_all⟩

/-- The layout shows these values of the first inputs. -/
def Shows (inputs : Nat) (value : Nat → Bool) (layout : Layout) : Prop :=
  ∀ input < inputs, layout (inputCell input) = value input

/--
Exactly one solution of the diagram meets `Given`, or none if not `accepted`. In it each track ends
in its `signal`, and a `loose` port waits for the next tile.
-/
structure Carries (d : Diagram) (Given : Layout → Prop) (accepted : Prop)
    (signal : Nat → Option Bool) (loose : Option (Cell × Bool) := none) : Prop where
  settles : Front.Settles ⟨d.length, signal, loose⟩ (fun l => d.SolvedBy l ∧ Given l) accepted
  busy : ∀ track, d.isBusy track = (signal track).isSome
  listed : ∀ track, ∀ tile ∈ d.tiles track, tile ∈ Tile.all

/-- Where a signal that runs up or down enters the track's next tile. -/
def entry (d : Diagram) (up : Bool) (track : Nat) : Cell :=
  shift (6 * track, 6 * d.length track) (if up then 6 else 0, 3)

namespace Carries
variable {Given Given' : Layout → Prop} {accepted accepted' : Prop}
  {signal signal' : Nat → Option Bool} {loose : Option (Cell × Bool)} {x s up : Bool}

theorem congr (carries : d.Carries Given accepted signal loose)
    (same : ∀ track, signal track = signal' track) : d.Carries Given accepted signal' loose :=
  funext same ▸ carries

/-- One more tile. If a signal leaves it vertically, the track that it goes to must be as long. -/
theorem put {p : Ports} (carries : d.Carries Given accepted signal loose) (listed : tile ∈ Tile.all)
    (row : tile.gadget.ports x s = some p) (west : signal track = p.west)
    (enters : loose = p.entry.map (d.entry tile.up track, ·) := by rfl)
    (leaves : p.exit.isSome → nextTrack tile.up track ≠ track ∧
      d.length (nextTrack tile.up track) = d.length track := by nofun)
    (verdict : accepted ∧ tile.gadget.accepts x ↔ accepted' := by simp [Gadget.accepts])
    (given : ∀ layout, Given layout ∧ (tile.gadget = .input →
      view layout (6 * track, 6 * d.length track) tile.eastPort = x) ↔ Given' layout := by simp) :
    (d.put track tile).Carries Given' accepted' (update signal track p.east)
      (p.exit.map ((d.put track tile).entry tile.up (nextTrack tile.up track), ·)) where
  settles := by
    have settles := carries.settles.after (track := track) listed row
      ⟨west, enters, fun exits => Nat.le_of_eq (leaves exits).2⟩
    have port : p.exit.map ((d.put track tile).entry tile.up (nextTrack tile.up track), ·) =
        p.exit.map (shift (6 * track, 6 * d.length track) tile.exitPort, ·) :=
      Option.map_congr fun _ exits => by
        have ⟨other, level⟩ := leaves (Option.isSome_of_eq_some exits)
        simp only [entry, length_put, update, if_neg other, level]
        clear settles given verdict leaves enters level
        grind [nextTrack, shift, Tile.exitPort]
    rw [port]
    simpa only [solvedBy_put listed, length_put, ← verdict, ← given, Front.after, Front.corner,
      and_assoc, and_left_comm] using settles
  busy other := by
    by_cases same : other = track
    · simp [isBusy, tiles_put, update, same, Gadget.isSome_east row]
    · simpa [isBusy, tiles_put, update, same] using carries.busy other
  listed other := by
    rw [tiles_put, update]
    split
    · exact List.forall_mem_cons.2 ⟨listed, carries.listed _⟩
    · exact carries.listed _

/-- Wires and blanks change no signal. -/
theorem extend (carries : d.Carries Given accepted signal) (n) :
    (d.extend track n).Carries Given accepted signal := by
  induction n generalizing d with
  | zero => exact carries
  | succ n ih =>
    rw [Diagram.extend, carries.busy]
    cases west : signal track with
    | none => exact ih <| .congr (carries.put (tile := ⟨.blank, false⟩) (x := false) (s := false)
        (Tile.down_mem_all _) rfl west) (by grind [update])
    | some x => exact ih <| .congr (carries.put (tile := ⟨.wire, false⟩) (x := x) (s := false)
        (Tile.down_mem_all _) rfl west) (by grind [update])

theorem level (carries : d.Carries Given accepted signal) (tracks) :
    (d.level tracks).Carries Given accepted signal :=
  List.foldlRecOn (motive := fun d : Diagram => d.Carries Given accepted signal) _ _ carries
    fun _ carries _ _ => carries.extend _

/-- A signal crosses tracks of equal length unchanged, and leaves them unchanged. -/
theorem cross {target n} (carries : d.Carries Given accepted signal (some (d.entry up track, s)))
    (distance : if up then target + n = track else track + n = target)
    (level : ∀ other, min track target ≤ other → other ≤ max track target →
      d.length other = d.length target) :
    (d.cross up track n).Carries Given accepted signal
      (some ((d.cross up track n).entry up target, s)) := by
  induction n generalizing d track with
  | zero => exact (show track = target by grind) ▸ carries
  | succ n ih =>
    have next : nextTrack up track ≠ track ∧ d.length (nextTrack up track) = d.length track := by
      have := level track
      have := level (nextTrack up track)
      clear ih level
      grind [nextTrack]
    refine ih ?_ (by clear ih level; grind [nextTrack]) fun other => by
      have := level other
      clear ih level
      simp only [length_put, update]
      grind [nextTrack]
    clear ih level distance
    rw [carries.busy]
    cases west : signal track with
    | none => exact .congr (carries.put (tile := ⟨.wireVertical, up⟩) (x := false) (s := s)
        (Tile.vertical_mem_all _ (by decide) _) rfl west rfl fun _ => next) (by grind [update])
    | some x => exact .congr (carries.put (tile := ⟨.crossing, up⟩) (x := x) (s := s)
        (Tile.vertical_mem_all _ (by decide) _) rfl west rfl fun _ => next) (by grind [update])

/-- `Move.place` applies its gadget's table to the track's signal. -/
theorem place {gadget : Gadget} {west east} (carries : d.Carries Given accepted signal)
    (row : gadget.ports x false = some { west, east }) (enters : signal track = west)
    (other : gadget ≠ .input := by nofun)
    (verdict : accepted ∧ gadget.accepts x ↔ accepted' := by simp [Gadget.accepts]) :
    (d.apply (.place gadget track)).Carries Given accepted' (update signal track east) :=
  carries.put (tile := ⟨gadget, false⟩) (Tile.down_mem_all _) row enters (verdict := verdict)
    (given := by simp [other])

/-- `Move.join` applies its gadget's table to the signals of its two tracks. -/
theorem join {gadget : Gadget} {west east source} (carries : d.Carries Given accepted signal)
    (vertical : gadget ∈ Gadget.vertical) (row : gadget.ports x s = some { west, entry := s, east })
    (apart : track ≠ source) (enters : signal track = west) (sent : signal source = some s) (keep) :
    (d.apply (.join gadget track source keep)).Carries Given accepted
      (update (update signal source (if keep then some s else none)) track east) := by
  rw [apply]
  generalize span : List.range' _ _ = tracks
  generalize direction : decide (track < source) = up
  have level (other) (below : min track source ≤ other) (above : other ≤ max track source) :
      (d.level tracks).length other = d.longest tracks := by
    rw [length_level, if_pos (by rw [← span, List.mem_range'_1]; omega)]
  have next : nextTrack up source ≠ source ∧
      (d.level tracks).length (nextTrack up source) = (d.level tracks).length source := by
    rw [level, level] <;> clear level <;> grind [nextTrack]
  have leaving : let d := (d.level tracks).put source ⟨if keep then .splitter else .turnDown, up⟩
      d.Carries Given accepted (update signal source (if keep then some s else none))
        (some (d.entry up (nextTrack up source), s)) := by
    cases keep
    · exact (carries.level _).put (tile := ⟨.turnDown, up⟩) (x := s) (s := false)
        (Tile.vertical_mem_all _ (by decide) _) rfl sent rfl fun _ => next
    · exact (carries.level _).put (tile := ⟨.splitter, up⟩) (x := s) (s := false)
        (Tile.vertical_mem_all _ (by decide) _) rfl sent rfl fun _ => next
  have arriving := leaving.cross (target := track) (n := max track source - min track source - 1)
    (by clear level; grind [nextTrack]) fun other _ _ => by
      rw [length_put, update, update, if_neg, if_neg apart, level, level] <;> clear level <;>
        grind [nextTrack]
  have plain : ∀ gadget ∈ Gadget.vertical, gadget ≠ .input ∧ ∀ x, gadget.accepts x := by decide
  exact arriving.put (tile := ⟨gadget, up⟩) (Tile.vertical_mem_all _ vertical _) row
    ((if_neg apart).trans enters) (verdict := by simp [plain _ vertical])
    (given := by simp [plain _ vertical])

end Carries

theorem length_start (inputs track) :
    (start inputs).length track = if track < inputs then 1 else 0 := by
  induction inputs generalizing track with
  | zero => rfl
  | succ inputs ih => rw [start, length_put]; grind [update, Gadget.width]

/-- At the start, each track carries its input. -/
theorem start_carries (value : Nat → Bool) : ∀ inputs, (start inputs).Carries (Shows inputs value)
    True fun track => if track < inputs then some (value track) else none
  | 0 =>
    have empty (track) : (start 0).tiles track = [] := rfl
    { settles := ⟨fun _ => false, ⟨by simp, nofun, by simp⟩,
        by simp [SolvedBy, Shows, Front.Covers, length_start, empty, trackClues]⟩
      busy := fun _ => rfl, listed := by simp [empty] }
  | inputs + 1 => .congr ((start_carries value inputs).put (tile := ⟨.input, false⟩)
      (track := inputs) (x := value inputs) (s := false) (Tile.down_mem_all _) rfl (by simp)
      (given := by simp [Shows, Nat.forall_lt_succ_right, length_start, view, shift, inputCell,
        Tile.eastPort, Gadget.width])) (by grind [update])

end Mineproof.Diagram
