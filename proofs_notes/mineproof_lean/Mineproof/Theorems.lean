module
public import Mineproof.Theorems.Checker.Certificate
public import Mineproof.Theorems.Checker.Count.Plan
public import Mineproof.Theorems.Circuit.OneToOne
public import Mineproof.Theorems.Codec
public import Mineproof.Theorems.Counting
public import Mineproof.Theorems.Inference
public import Mineproof.Theorems.NPComplete
public import Mineproof.Theorems.OutsideNP
public import Mineproof.Theorems.Reduction.Dense
public import Mineproof.Theorems.Relation
public import Mineproof.Theorems.Surprises
public import Mineproof.Theorems.Time.Dense
public import Mineproof.Theorems.Twin

/-! Every theorem of the library. `proofs_notes/lean.md` says in prose what they prove. -/
