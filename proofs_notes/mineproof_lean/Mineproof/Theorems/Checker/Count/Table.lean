module
public import Std.Data.HashMap.Lemmas
public import Mineproof.Theorems.Checker.Count.Sums

/-! # The hash maps change no sum -/

public section
namespace Mineproof.Count
open Std (HashMap)
variable {α κ : Type} [BEq κ] [LawfulBEq κ] [Hashable κ] {weight : State → Nat}

theorem getD_groups (pairs : List (κ × α)) (key) :
    (groups pairs).getD key [] = (pairs.filter (·.1 == key)).map (·.2) := by
  induction pairs <;> grind [groups]

/-- A map made from the graph of a function holds that function. -/
theorem getElem?_ofList_graph (keys : List κ) (f : κ → α) (key) :
    (HashMap.ofList (keys.map fun key => (key, f key)))[key]? =
      if key ∈ keys then some (f key) else none := by
  rw [HashMap.ofList_eq_insertMany_empty, HashMap.getElem?_insertMany_list, HashMap.getElem?_empty,
    Option.or_none, List.findSomeRev?_eq_findSome?_reverse]
  induction keys <;> grind

@[simp] theorem get_memo (states function) : (memo states function).get = function := by
  funext state
  simp only [memo, Memo.get, getElem?_ofList_graph]
  by_cases listed : state ∈ states <;> simp [listed]

theorem weigh_insert (soFar : HashMap State Nat) (state ways) :
    Table.weigh (soFar.insert state ways).toList weight =
      ways * weight state + Table.weigh (soFar.toList.filter (¬ state == ·.1)) weight := by
  simp only [Table.weigh, sum_perm HashMap.toList_insert_perm, sum_cons]

theorem weigh_add (soFar : HashMap State Nat) (state ways) :
    Table.weigh (soFar.insert state (soFar.getD state 0 + ways)).toList weight =
      Table.weigh soFar.toList weight + ways * weight state := by
  rw [weigh_insert, HashMap.getD_eq_getD_getElem?]
  cases found : soFar[state]? with
  | none => rw [List.filter_eq_self.2 (by grind)]; grind
  | some old =>
    have same : (soFar.insert state old).Equiv soFar := .of_forall_getElem?_eq (by grind)
    have := weigh_insert (weight := weight) soFar state old
    rw [Table.weigh, sum_perm same.toList_perm, ← Table.weigh] at this
    grind

theorem weigh_addTo (table : Table) (factor soFar) :
    Table.weigh (table.addTo factor soFar).toList weight =
      Table.weigh soFar.toList weight + factor * table.weigh weight := by
  induction table generalizing soFar with
  | nil => simp [Table.addTo, Table.weigh]
  | cons entry table ih =>
    rw [Table.addTo, List.foldl_cons, ← Table.addTo, ih, weigh_add]
    simp only [Table.weigh, sum_cons]
    grind

end Mineproof.Count
