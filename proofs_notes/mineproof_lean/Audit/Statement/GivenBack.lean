import Audit.StandIns
import Mineproof.Theorems.NPComplete
import Mineproof.Theorems.Twin

/-! # Our theorem, for any language that is ours, in the stand-ins' words -/

namespace Mineproof.Audit
open MetaMathlibExt.ComplexityTheory Cslib.CookLevin

theorem npComplete_of_same {language : DecisionProblem} (same : ∀ x, language x = accepts x) :
    language ∈ NP ∧ ∀ source ∈ NP, PolyManyOneRed source language := by
  have : language = Complexity.minesweeperDec := funext fun x => by
    rw [same, Bool.eq_iff_iff, twin_decides_language, Complexity.minesweeperDec_iff]
  exact this ▸ Complexity.minesweeper_npComplete

end Mineproof.Audit
