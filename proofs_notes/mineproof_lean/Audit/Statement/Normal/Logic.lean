import Audit.Statement.Normal.Terms

/-! # Rules for tests, branches, options, bits and loops -/

namespace Mineproof.Audit
variable {α β : Type} {c d p q : Prop} {a b : Bool}

/-! ## Branches -/

section
variable {γ : Sort _} (x y : γ)

@[audit_normal ↓] theorem ite_eq_branch {_ : Decidable c} : (if c then x else y) = branch c x y :=
  (branch_eq_ite ..).symm

@[audit_normal ↓] theorem dite_eq_branchOn {_ : Decidable c} (x : c → γ) (y) :
    dite c x y = branchOn c x y := (branchOn_eq_dite ..).symm

@[audit_normal] theorem cond_eq_branch : cond a x y = branch (a = true) x y := by
  cases a <;> simp [branch]

@[audit_normal] theorem branchOn_unused : branchOn c (fun _ => x) (fun _ => y) = branch c x y := rfl
@[audit_normal] theorem branch_true : branch True x y = x := by simp [branch]
@[audit_normal] theorem branch_false : branch False x y = y := by simp [branch]
@[audit_normal] theorem branch_self : branch c x x = x := by simp [branch]

@[audit_normal] theorem branch_branch : branch c (branch d x y) y = branch (c ∧ d) x y := by
  by_cases c <;> by_cases d <;> simp [branch, *]

@[audit_normal high] theorem branch_iff_and : branch c p False ↔ c ∧ p := by simp [branch]
@[audit_normal high] theorem branch_iff_imp : branch c p True ↔ c → p := by simp [branch]

@[audit_normal low] theorem branch_iff : branch c p q ↔ c ∧ p ∨ ¬ c ∧ q := by
  by_cases c <;> simp [branch, *]

@[audit_normal low] theorem branchOn_iff (p : c → Prop) (q) :
    branchOn c p q ↔ (∃ h, p h) ∨ ∃ h, q h := by by_cases c <;> simp [branchOn, *]

end

/-! ## Tests -/

@[audit_normal ↓] theorem decide_eq_truth {_ : Decidable c} : decide c = truth c := by simp [truth]
@[audit_normal] theorem truth_iff : truth c = true ↔ c := by simp [truth]
@[audit_normal] theorem truth_eq_true : truth (a = true) = a := by simp [truth]
@[audit_normal] theorem eq_false_iff : a = false ↔ ¬ a = true := by simp
@[audit_normal] theorem false_eq_iff : false = a ↔ ¬ a = true := by simp
@[audit_normal] theorem truth_eq_iff : truth c = a ↔ (c ↔ a = true) := by cases a <;> simp [truth]
@[audit_normal] theorem eq_truth_iff : a = truth c ↔ (a = true ↔ c) := by cases a <;> simp [truth]
@[audit_normal] theorem xor_eq_true : (a ^^ b) = true ↔ ¬ (a = true ↔ b = true) := by simp

@[audit_normal] theorem pair_eq {x : α} {y : β} {pair} : pair = (x, y) ↔ pair.1 = x ∧ pair.2 = y :=
  Prod.ext_iff

@[audit_normal] theorem eq_pair {x : α} {y : β} {pair} : (x, y) = pair ↔ x = pair.1 ∧ y = pair.2 :=
  Prod.ext_iff

attribute [audit_normal] Bool.and_eq_true Bool.or_eq_true Bool.not_eq_true' beq_iff_eq bne_iff_ne ne_eq
  Bool.false_eq_true Nat.ble_eq Nat.blt_eq Nat.beq_eq ge_iff_le gt_iff_lt eq_self true_and and_true
  false_and and_false true_or or_true false_or or_false not_true_eq_false not_false_eq_true
  Classical.not_not implies_true false_implies true_implies exists_false exists_prop not_or
  iff_true true_iff iff_false false_iff iff_self eq_iff_iff and_imp exists_imp not_exists and_assoc
  imp_false or_imp heq_eq_eq Function.comp_apply Function.comp_def id_eq
  Bool.true_and Bool.and_true Bool.false_or Bool.or_false Bool.true_eq Function.uncurry Prod.swap
  Prod.map Prod.eta Fin.ext_iff Fin.lt_def Fin.le_def Subtype.ext_iff Int.ofNat_eq_natCast
  Int.toNat_natCast Int.natCast_nonneg Int.ofNat_lt Int.ofNat_le Int.natCast_inj
  Nat.add_zero Nat.zero_add Nat.sub_zero Nat.succ_eq_add_one Nat.pred_eq_sub_one Nat.add_sub_cancel
  Nat.mul_one Nat.one_mul Nat.zero_mul Nat.mul_zero Nat.div_one Nat.zero_le Nat.not_lt_zero
  Nat.add_one_ne_zero Nat.zero_ne_add_one funext_iff not_and Nat.zero_eq and_self_left and_self Int.not_lt Int.add_zero

@[audit_normal] theorem natCast_lt_zero {n : Nat} : ¬ (n : Int) < 0 := by omega

@[audit_normal] theorem natCast_eq_iff {n : Nat} {z : Int} : (n : Int) = z ↔ n = z.toNat ∧ 0 ≤ z := by
  omega

attribute [audit_normal high] Int.natCast_inj

@[audit_normal] theorem not_forall_not {P : α → Prop} : (¬ ∀ x, ¬ P x) ↔ ∃ x, P x := by simp

@[audit_normal] theorem not_forall_exists {P : α → β → Prop} : (¬ ∀ x, ∃ y, P x y) ↔ ∃ x, ∀ y, ¬ P x y := by simp

/-! ## Distances of at most one. As two bounds, they need no cases. -/

section
variable {i j : Nat}

@[audit_normal] theorem dist_le_one : i - j + (j - i) ≤ 1 ↔ i ≤ j + 1 ∧ j ≤ i + 1 := by omega
@[audit_normal] theorem dist_lt_two : i - j + (j - i) < 2 ↔ i ≤ j + 1 ∧ j ≤ i + 1 := by omega
@[audit_normal] theorem natAbs_le_one : ((i : Int) - j).natAbs ≤ 1 ↔ i ≤ j + 1 ∧ j ≤ i + 1 := by omega
@[audit_normal] theorem abs_le_one : (((i : Int) - j).natAbs : Int) ≤ 1 ↔ i ≤ j + 1 ∧ j ≤ i + 1 := by omega

end

/-! ## Squares, which a distance may be made of -/

def square (z : Int) : Int := z * z

@[audit_normal] theorem mul_self_eq_square (z : Int) : z * z = square z := rfl
@[audit_normal] theorem pow_two_eq_square (z : Int) : z ^ 2 = square z := by simp [square, Int.pow_succ]
@[audit_normal] theorem nat_mul_self (n : Nat) : n * n = (square n).toNat := rfl
@[audit_normal] theorem nat_pow_two (n : Nat) : n ^ 2 = (square n).toNat := Nat.pow_two n

theorem square_cases (z : Int) : z.natAbs ≤ 1 ∧ square z = z.natAbs ∨ 2 ≤ z.natAbs ∧ 4 ≤ square z := by
  rw [square, ← Int.natAbs_mul_self]
  match z.natAbs with
  | 0 | 1 => decide
  | n + 2 => have := Nat.mul_le_mul (Nat.le_add_left 2 n) (Nat.le_add_left 2 n); omega

grind_pattern square_cases => square z

/-! ## Options -/

attribute [audit_normal] Option.some.injEq Option.mem_def Option.bind_eq_bind Option.pure_def
  Option.map_eq_map Option.map.eq_def Option.bind.eq_def Option.getD.eq_def Option.any.eq_def
  Option.all.eq_def Option.elim.eq_def Option.isSome.eq_def Option.isNone.eq_def Option.toList.eq_def
  Option.filter.eq_def Option.get!.eq_def Option.join Option.guard Option.or.eq_def Option.orElse.eq_def
  Option.orElse_eq_orElse

@[audit_normal] theorem failure_eq_none : (failure : Option α) = none := rfl

@[audit_normal ↓] theorem guard_eq_branch {_ : Decidable c} : (guard c : Option Unit) = branch c (some ()) none :=
  (branch_eq_ite ..).symm

@[audit_normal] theorem toNat?_eq_branch {z : Int} : z.toNat? = branch (0 ≤ z) (some z.toNat) none := by
  cases z <;> simp [Int.toNat?, branch]

/-! ## Bits -/

section
variable {n index size : Nat}

@[audit_normal] theorem div_pow_mod_two : n / 2 ^ index % 2 = oneIf (n.testBit index) := by
  simp only [oneIf, Nat.testBit_eq_decide_div_mod_eq, decide_eq_true_eq]; split <;> omega

@[audit_normal] theorem and_pow_eq_zero : n &&& 2 ^ index = 0 ↔ ¬ n.testBit index := by
  refine ⟨fun zero => by simpa using congrArg (·.testBit index) zero, fun clear => ?_⟩
  exact Nat.eq_of_testBit_eq fun i => by by_cases index = i <;> simp_all

@[audit_normal] theorem testBit_bitmask {bit} :
    (bitmask size bit).testBit index = true ↔ index < size ∧ bit index = true := by
  fun_induction bitmask size bit generalizing index with
  | case1 => simp
  | case2 size bit ih =>
    cases index with
    | zero => cases bit 0 <;> simp
    | succ index => cases bit 0 <;> simp [Nat.testBit_succ, Nat.add_mul_div_left, ih]

@[audit_normal] theorem bitmask_lt {bit} (fits : size ≤ n) : bitmask size bit < 2 ^ n :=
  Nat.lt_pow_two_of_testBit _ fun _ _ => by rw [eq_false_iff, testBit_bitmask]; omega

attribute [audit_normal] Nat.shiftRight_eq_div_pow Nat.shiftLeft_eq Nat.and_one_is_mod BitVec.getLsbD_ofNat
attribute [audit_normal ←] BitVec.getLsbD_eq_getElem
@[audit_normal] theorem getLsb_eq {v : BitVec size} {i} : v.getLsb i = v.getLsbD i := rfl

end

/-! ## Loops -/

def goesOn : ForInStep β → Prop
  | .yield _ => True
  | .done _ => False

section
variable {items : List α} {start : β} {body : α → β → Id (ForInStep β)}

@[audit_normal] theorem forIn_eq_foldl (runsThrough : ∀ a state, goesOn (body a state)) :
    forIn items start body = items.foldl (fun state a => (body a state).value) start := by
  induction items generalizing start with
  | nil => rfl
  | cons a items ih =>
    have := runsThrough a start
    rw [List.forIn_cons, List.foldl_cons, ← ih]
    cases step : body a start <;> simp_all [goesOn] <;> rfl

/-- A loop that changes nothing until it stops is a search. -/
@[audit_normal low] theorem forIn_eq_find
    (waits : ∀ a, goesOn (body a start) → (body a start).value = start) :
    forIn items start body =
      (items.find? fun a => truth (¬ goesOn (body a start))).elim start (body · start |>.value) := by
  induction items with
  | nil => rfl
  | cons a items ih =>
    have := waits a
    rw [List.forIn_cons, List.find?_cons]
    cases step : body a start <;> simp_all [goesOn, truth, ForInStep.value, bind, pure]

@[audit_normal] theorem id_bind (x : Id α) (next : α → Id β) : x >>= next = next x := rfl
@[audit_normal] theorem id_pure (x : α) : (pure x : Id α) = x := rfl

attribute [audit_normal] goesOn ForInStep.value Id.run Std.Legacy.Range.forIn_eq_forIn_range'
  Std.Legacy.Range.size List.forIn_toArray

end

end Mineproof.Audit
