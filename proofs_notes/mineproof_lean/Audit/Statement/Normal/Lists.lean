import Audit.Statement.Normal.Terms

/-!
# Rules for lists, arrays and counts

A list is asked for its members, its length, an item, a total, or a relation between its pairs. The
rules push each such question through the operations that built the list.
-/

namespace Mineproof.Audit
variable {α β : Type} {items others : List α} {f g : α → Nat} {p : α → Bool} {c d : Prop} {n : Nat}

/-! ## Arrays and vectors are lists -/

attribute [audit_normal] List.mem_toArray List.size_toArray List.filter_toArray' List.countP_toArray
  List.count_toArray List.getElem?_toArray List.getElem_toArray List.getElem!_toArray List.map_toArray
  List.foldl_toArray' List.foldr_toArray' List.all_toArray' List.any_toArray' List.contains_toArray
  List.filterMap_toArray' List.find?_toArray List.sum_toArray List.push_toArray List.append_toArray
  List.flatMap_toArray List.isEmpty_toArray Array.getD_eq_getD_getElem?
  Vector.toList_ofFn Vector.toArray_ofFn Vector.getElem_ofFn Vector.getElem?_ofFn Vector.getD
  Vector.get Array.toList_append

attribute [audit_normal ←] List.toArray_range List.toArray_range' List.toArray_replicate List.toArray_ofFn

@[audit_normal] theorem array_getElem [Inhabited α] {array : Array α} {i : Nat} (inside : i < array.size) :
    array[i] = nth array.toList i := by simp [nth, inside]

@[audit_normal] theorem toArray_eq_toArray : items.toArray = others.toArray ↔ items = others := by simp

@[audit_normal] theorem vector_getElem! [Inhabited α] {v : Vector α n} {i : Nat} :
    v[i]! = v[i]?.getD default := by
  by_cases inside : i < n <;> simp [inside]

/-! ## Members -/

attribute [audit_normal] List.all_eq_true List.any_eq_true List.contains_iff_mem List.elem_iff
  List.isEmpty_iff List.mem_map List.mem_filter List.mem_filterMap List.mem_flatMap List.mem_append
  List.mem_flatten List.mem_range List.mem_range'_1 List.mem_finRange List.mem_eraseDups
  List.mem_reverse List.mem_replicate List.not_mem_nil List.filter_eq_nil_iff List.mem_attach
  List.map_id' List.subset_def List.nil_append List.append_nil List.map_map List.mem_mergeSort
  List.map_nil List.reverse_nil List.reverse_reverse List.tail_cons List.tail_nil List.mem_singleton
  List.cons.injEq List.filterMap_eq_map' List.filterMap_some List.contains_nil List.flatMap_nil List.filter_nil List.filterMap_nil
  List.removeAll List.mem_insert_iff List.filterMap_eq_nil_iff List.map_eq_nil_iff List.eq_replicate_iff

attribute [audit_normal ←] List.range_eq_range'

@[audit_normal] theorem ofFn_eq_map {make : Fin n → α} : List.ofFn make = (List.finRange n).map make := by
  simp [List.finRange, Function.comp_def]

@[audit_normal] theorem mapM_eq {read : α → Option β} :
    items.mapM read = branch (∀ a ∈ items, (read a).isSome) (some (items.filterMap read)) none := by
  induction items with
  | nil => simp [branch]
  | cons a items ih => cases first : read a <;> simp [ih, first, branch] <;> split <;> rfl

/-! ## Items -/

section
variable [Inhabited α] {i : Nat}

@[audit_normal] theorem getElem_eq_nth (inside : i < items.length) : items[i] = nth items i := by simp [nth, inside]

@[audit_normal low] theorem getElem?_eq_nth :
    items[i]? = branch (i < items.length) (some (nth items i)) none := by
  by_cases inside : i < items.length <;> simp [branch, nth, inside]

@[audit_normal] theorem getElem?_range : (List.range n)[i]? = branch (i < n) (some i) none := by
  by_cases inside : i < n <;> simp [branch, inside]

@[audit_normal] theorem getElem?_range' {start} : (List.range' start n)[i]? = branch (i < n) (some (start + i)) none := by
  by_cases inside : i < n <;> simp [branch, inside]

@[audit_normal] theorem getElem?_finRange :
    (List.finRange n)[i]? = branchOn (i < n) (fun inside => some ⟨i, inside⟩) fun _ => none := by
  by_cases inside : i < n <;> simp [branchOn, inside]

@[audit_normal] theorem find?_eq_firstWith :
    items.find? p = branch (∃ a ∈ items, p a) (some (firstWith items p)) none := by
  simp only [firstWith, ← List.find?_isSome]
  cases items.find? p <;> simp [branch]

theorem nth_mem (inside : i < items.length) : nth items i ∈ items := by simp [nth, inside]

grind_pattern nth_mem => nth items i

@[audit_normal] theorem nth_map {make : β → α} {list : List β} :
    nth (list.map make) i = (list[i]?.map make).getD default := by simp [nth]

@[audit_normal] theorem nth_range : nth (List.range n) i = (List.range n)[i]?.getD 0 := by simp [nth]

@[audit_normal] theorem nth_append : nth (items ++ others) i = (items ++ others)[i]?.getD default := by simp [nth]

@[audit_normal] theorem nth_nil : nth ([] : List α) i = default := rfl

@[audit_expand] theorem nth_cons {a} : nth (a :: items) i = (a :: items)[i]?.getD default := by simp [nth]

@[audit_normal] theorem default_list : (default : List β) = [] := rfl
@[audit_normal] theorem default_array : (default : Array β) = [].toArray := rfl
@[audit_normal] theorem default_option : (default : Option β) = none := rfl

attribute [audit_normal] Bool.default_bool Nat.default_eq_zero

@[audit_normal] theorem zipIdx_eq :
    items.zipIdx n = (List.range items.length).map fun i => (nth items i, n + i) :=
  List.ext_getElem (by simp) (by simp +contextual [nth])

@[audit_normal] theorem zipWith_eq {γ : Type} [Inhabited β] {join : α → β → γ} {list : List β} :
    items.zipWith join list = (List.range (min items.length list.length)).map fun i => join (nth items i) (nth list i) :=
  List.ext_getElem (by simp) (by simp +contextual [nth, Nat.lt_min])

attribute [audit_normal] List.zip_eq_zipWith List.partition_eq_filter_filter

@[audit_normal] theorem take_eq :
    items.take n = (List.range (min n items.length)).map fun i => items[i]?.getD default :=
  List.ext_getElem (by simp) (by simp +contextual [Nat.lt_min])

@[audit_normal] theorem drop_eq :
    items.drop n = (List.range' n (items.length - n)).map fun i => items[i]?.getD default :=
  List.ext_getElem (by simp) (by simp +contextual [Nat.lt_sub_iff_add_lt'])

end

@[audit_normal] theorem lookup_eq [BEq α] {key : α} {table : List (α × β)} :
    table.lookup key = (table.find? (key == ·.1)).map (·.2) := by
  induction table with
  | nil => rfl
  | cons entry table ih => cases first : key == entry.1 <;> simp [List.lookup, first, ih]

@[audit_normal] theorem findSome?_eq {read : α → Option β} :
    items.findSome? read = (items.find? (read · |>.isSome)).bind read := by
  induction items with
  | nil => rfl
  | cons a items ih => cases first : read a <;> simp [first, ih]

attribute [audit_normal] List.getD_eq_getElem?_getD List.getElem!_eq_getElem?_getD List.getElem?_map
  List.getElem?_replicate List.getElem?_append List.getElem?_nil List.get_eq_getElem Fin.getElem_fin
  Fin.getElem?_fin Fin.getElem!_fin List.head?_filter List.head?_map List.head?_filterMap
  List.length_map List.length_range List.length_range' List.length_finRange List.length_replicate
  List.length_append List.length_reverse List.length_nil List.length_cons List.length_attach
  List.mapIdx_eq_zipIdx_map List.find?_map

/-- The row and the column of an item, in a list that holds a grid row by row. -/
theorem index_facts (rows cols row col : Nat) (inCol : col < cols) :
    (row * cols + col) / cols = row ∧ (row * cols + col) % cols = col ∧ (row * cols + col < rows * cols ↔ row < rows) := by
  have quotient : (row * cols + col) / cols = row := by
    rw [Nat.add_comm, Nat.add_mul_div_right _ _ (by omega), Nat.div_eq_of_lt inCol, Nat.zero_add]
  exact ⟨quotient, by simp [Nat.mod_eq_of_lt inCol], by rw [← Nat.div_lt_iff_lt_mul (by omega), quotient]⟩

/-! ## Counts -/

theorem length_eq_total (items : List α) : items.length = total items fun _ => 1 := by
  simp [total, List.map_const']

@[audit_normal] theorem branch_one : branch c 1 0 = oneIf c := rfl
@[audit_normal] theorem branch_zero : branch c 0 1 = oneIf (¬ c) := by by_cases c <;> simp [branch, oneIf, *]
@[audit_normal] theorem oneIf_true : oneIf True = 1 := by simp [oneIf]
@[audit_normal] theorem oneIf_false : oneIf False = 0 := by simp [oneIf]
@[audit_normal] theorem oneIf_eq_zero : oneIf c = 0 ↔ ¬ c := by simp [oneIf]
@[audit_normal] theorem oneIf_eq_one : oneIf c = 1 ↔ c := by simp [oneIf]
@[audit_normal] theorem zero_eq_oneIf : 0 = oneIf c ↔ ¬ c := eq_comm.trans oneIf_eq_zero

@[audit_normal] theorem oneIf_eq_oneIf : oneIf c = oneIf d ↔ (c ↔ d) := by
  by_cases c <;> by_cases d <;> simp [oneIf, *]

@[audit_normal] theorem toNat_eq_oneIf {b : Bool} : b.toNat = oneIf (b = true) := by cases b <;> simp [oneIf]

@[audit_normal] theorem branch_oneIf : branch c (oneIf d) 0 = oneIf (c ∧ d) := by
  by_cases c <;> by_cases d <;> simp [branch, oneIf, *]

@[audit_normal] theorem branch_else : branch c 0 n = branch (¬ c) n 0 := by by_cases c <;> simp [branch, *]

@[audit_normal] theorem oneIf_mul : oneIf c * n = branch c n 0 := by by_cases c <;> simp [branch, oneIf, *]
@[audit_normal] theorem mul_oneIf : n * oneIf c = branch c n 0 := by rw [Nat.mul_comm, oneIf_mul]

@[audit_normal] theorem branch_add_self {k : Nat} : branch c (n + k) n = n + branch c k 0 := by
  by_cases c <;> simp [branch, *]

@[audit_normal] theorem total_zero : total items (fun _ => 0) = 0 := by simp [total, List.map_const']

@[audit_normal] theorem branch_total : branch c (total items f) 0 = total items fun a => branch c (f a) 0 := by
  by_cases c <;> simp [branch, total_zero, *]

@[audit_normal] theorem sum_eq_total {numbers : List Nat} : numbers.sum = total numbers fun n => n := by
  simp [total]

@[audit_normal] theorem countP_eq_total : items.countP p = total items fun a => oneIf (p a = true) := by
  induction items <;> simp [total_nil, total_cons, List.countP_cons, Nat.add_comm, oneIf, *]

@[audit_normal] theorem total_map {make : β → α} {list : List β} :
    total (list.map make) f = total list fun b => f (make b) := by simp [total, Function.comp_def]

@[audit_normal] theorem total_append : total (items ++ others) f = total items f + total others f := by
  simp [total]

@[audit_normal] theorem total_reverse : total items.reverse f = total items f := by simp [total]
@[audit_normal] theorem total_singleton {a} : total [a] f = f a := rfl

@[audit_normal] theorem total_flatMap {make : β → List α} {list : List β} :
    total (list.flatMap make) f = total list fun b => total (make b) f := by
  induction list <;> simp [total_nil, total_cons, total_append, *]

@[audit_normal] theorem total_filterMap {read : β → Option α} {list : List β} :
    total (list.filterMap read) f = total list fun b => (read b).elim 0 f := by
  induction list with
  | nil => rfl
  | cons b list ih => cases first : read b <;> simp [total_cons, first, ih]

@[audit_normal] theorem total_filter :
    total (items.filter p) f = total items fun a => branch (p a = true) (f a) 0 := by
  induction items with
  | nil => rfl
  | cons a items ih => cases first : p a <;> simp [total_cons, first, ih, branch]

@[audit_normal] theorem total_finRange {f : Fin n → Nat} : total (List.finRange n) f =
    total (List.range n) fun i => branchOn (i < n) (fun inside => f ⟨i, inside⟩) fun _ => 0 := by
  have values : (List.finRange n).map (·.val) = List.range n := List.ext_getElem (by simp) (by simp)
  simp [← values, total_map, branchOn]

@[audit_normal] theorem total_eq_zero : total items f = 0 ↔ ∀ a ∈ items, f a = 0 := by
  induction items <;> simp [total_nil, total_cons, *]

@[audit_normal] theorem length_filter : (items.filter p).length = total (items.filter p) fun _ => 1 :=
  length_eq_total _

@[audit_normal] theorem length_filterMap {read : α → Option β} :
    (items.filterMap read).length = total (items.filterMap read) fun _ => 1 := length_eq_total _

@[audit_normal] theorem length_flatMap {make : α → List β} :
    (items.flatMap make).length = total (items.flatMap make) fun _ => 1 := length_eq_total _

attribute [audit_normal] total_nil List.count_eq_countP
attribute [audit_normal ←] List.flatMap_id'

/-! ## Differences of counts, such as all the neighbours less the safe ones -/

@[audit_normal] theorem oneIf_le_oneIf : oneIf c ≤ oneIf d ↔ (c → d) := by
  by_cases c <;> by_cases d <;> simp [oneIf, *]

@[audit_normal] theorem oneIf_sub_oneIf : oneIf c - oneIf d = oneIf (c ∧ ¬ d) := by
  by_cases c <;> by_cases d <;> simp [oneIf, *]

theorem total_sub_add (fewer : ∀ a, f a ≤ g a) : total items (fun a => g a - f a) + total items f = total items g := by
  induction items with
  | nil => rfl
  | cons a items ih => have := fewer a; simp only [total_cons]; omega

@[audit_normal] theorem total_le_total (fewer : ∀ a, f a ≤ g a) : total items f ≤ total items g :=
  total_sub_add fewer ▸ Nat.le_add_left ..

@[audit_normal] theorem total_sub_total (fewer : ∀ a, f a ≤ g a) :
    total items g - total items f = total items fun a => g a - f a :=
  Nat.sub_eq_of_eq_add (total_sub_add fewer).symm

@[audit_normal] theorem add_total_eq (fewer : ∀ a, f a ≤ g a) :
    n + total items f = total items g ↔ n = total items fun a => g a - f a := by
  rw [← total_sub_add fewer, Nat.add_right_cancel_iff]

@[audit_normal] theorem total_add_eq (fewer : ∀ a, f a ≤ g a) :
    total items f + n = total items g ↔ n = total items fun a => g a - f a := by
  rw [Nat.add_comm, add_total_eq fewer]

/-! ## Folds

Each rule applies if the step, whatever its spelling, can be shown to have the form that it asks for.
-/

attribute [audit_normal] Nat.fold_eq_finRange_foldl Fin.foldl_eq_finRange_foldl Fin.foldr_eq_finRange_foldr
  Nat.all_eq_finRange_all Nat.any_eq_finRange_any List.foldr_eq_foldl_reverse

@[audit_normal] theorem foldl_eq_total {step : Nat → α → Nat} (adds : ∀ n a, step n a = n + step 0 a) :
    items.foldl step n = n + total items fun a => step 0 a := by
  induction items generalizing n with
  | nil => rfl
  | cons a items ih => rw [List.foldl_cons, ih, adds, total_cons, Nat.add_assoc]

theorem foldl_iff_forall {step : β → α → β} {start} (Holds : β → Prop) (Each : α → Prop)
    (checks : ∀ b a, Holds (step b a) ↔ Holds b ∧ Each a) :
    Holds (items.foldl step start) ↔ Holds start ∧ ∀ a ∈ items, Each a := by
  induction items generalizing start <;> simp [*, and_assoc]

@[audit_normal] theorem foldl_eq_forall {step : Prop → α → Prop} (checks : ∀ c a, step c a ↔ c ∧ step True a) :
    items.foldl step c ↔ c ∧ ∀ a ∈ items, step True a := foldl_iff_forall id _ checks

@[audit_normal] theorem foldl_eq_exists {step : Prop → α → Prop} (seeks : ∀ c a, step c a ↔ c ∨ step False a) :
    items.foldl step c ↔ c ∨ ∃ a ∈ items, step False a := by
  have := foldl_iff_forall (items := items) (start := c) Not (¬ step False ·)
    fun c a => (not_congr (seeks c a)).trans not_or
  simpa [Classical.or_iff_not_imp_left] using not_congr this

@[audit_normal] theorem foldl_eq_all {step : Bool → α → Bool} {b}
    (checks : ∀ b a, step b a = true ↔ b = true ∧ step true a = true) :
    items.foldl step b = truth (b = true ∧ ∀ a ∈ items, step true a = true) := by
  rw [Bool.eq_iff_iff, foldl_iff_forall (· = true) _ checks]; simp [truth]

@[audit_normal] theorem foldl_eq_any {step : Bool → α → Bool} {b}
    (seeks : ∀ b a, step b a = true ↔ b = true ∨ step false a = true) :
    items.foldl step b = truth (b = true ∨ ∃ a ∈ items, step false a = true) := by
  have := foldl_iff_forall (items := items) (start := b) (¬ · = true) (¬ step false · = true)
    fun b a => (not_congr (seeks b a)).trans not_or
  rw [Bool.eq_iff_iff]
  simpa [truth, Classical.or_iff_not_imp_left] using not_congr this

@[audit_normal] theorem foldl_eq_append {step : List β → α → List β} {start}
    (appends : ∀ list a, step list a = list ++ step [] a) :
    items.foldl step start = start ++ items.flatMap fun a => step [] a := by
  induction items generalizing start with
  | nil => simp
  | cons a items ih => rw [List.foldl_cons, ih, appends, List.flatMap_cons, List.append_assoc]

@[audit_normal] theorem foldl_eq_prepend {step : List β → α → List β} {start}
    (prepends : ∀ list a, step list a = step [] a ++ list) :
    items.foldl step start = (items.reverse.flatMap fun a => step [] a) ++ start := by
  induction items generalizing start with
  | nil => simp
  | cons a items ih => rw [List.foldl_cons, ih, prepends]; simp

@[audit_normal] theorem foldl_toArray {step : Array β → α → Array β} {start : List β} :
    items.foldl step start.toArray = (items.foldl (fun list a => (step list.toArray a).toList) start).toArray :=
  List.foldl_hom List.toArray fun _ _ => rfl

/-- A table that is filled in by a fold is, at each place, filled in by a fold. -/
@[audit_normal] theorem foldl_apply {step : (Nat → Nat → β) → α → Nat → Nat → β} {start row col}
    (isLocal : ∀ table a, step table a row col = step (fun _ _ => table row col) a row col) :
    items.foldl step start row col = items.foldl (fun b a => step (fun _ _ => b) a row col) (start row col) :=
  (List.foldl_hom (fun table : Nat → Nat → β => table row col) fun table a => (isLocal table a).symm).symm

@[audit_normal] theorem foldl_eq_last {step : Option β → α → Option β} {start}
    (overwrites : ∀ b a, step b a = (step none a).or b) :
    items.foldl step start = (items.reverse.findSome? fun a => step none a).or start := by
  induction items generalizing start with
  | nil => rfl
  | cons a items ih => rw [List.foldl_cons, ih, overwrites]; simp [List.findSome?_append, Option.or_assoc]

/-! ## Pairs of members -/

@[audit_normal] theorem pairwise_range {R} : (List.range n).Pairwise R ↔ ∀ j < n, ∀ i < j, R i j := by
  simp only [List.pairwise_iff_getElem, List.length_range, List.getElem_range]
  exact ⟨fun all j inside i before => all i j (by omega) inside before, fun all i j _ inside => all j inside i⟩

@[audit_normal] theorem exists_sublist {P : List α → Prop} (once : items.Nodup) :
    (∃ chosen : List α, chosen.Sublist items ∧ P chosen) ↔ ∃ keep : α → Bool, P (items.filter keep) := by
  classical
  refine ⟨fun ⟨chosen, among, holds⟩ => ⟨(· ∈ chosen), ?_⟩, fun ⟨_, holds⟩ => ⟨_, List.filter_sublist, holds⟩⟩
  have within : chosen.Sublist (items.filter (· ∈ chosen)) := by
    have := among.filter (· ∈ chosen)
    rwa [List.filter_eq_self.2 (by simp)] at this
  rwa [← within.eq_of_length_le (length_le_of_subset (once.filter _) (by simp))]

attribute [audit_normal] List.Nodup List.pairwise_map List.pairwise_filter List.pairwise_filterMap
  List.pairwise_flatMap List.pairwise_reverse List.Pairwise.nil

section
variable [BEq α] [LawfulBEq α]

theorem eraseDups_of_nodup (once : items.Nodup) : items.eraseDups = items := by
  induction items with
  | nil => rfl
  | cons a items ih =>
    rw [List.nodup_cons] at once
    rw [List.eraseDups_cons, List.filter_eq_self.2 (by grind), ih once.2]

@[audit_normal] theorem distinct_eraseDups : items.eraseDups.Pairwise (¬ · = ·) := nodup_eraseDups items

@[audit_normal] theorem erase_eq_filter {a} (once : items.Nodup) : items.erase a = items.filter (· != a) :=
  once.erase_eq_filter a

@[audit_normal] theorem eraseDups_eq_self : items.eraseDups = items ↔ items.Nodup :=
  ⟨fun same => same ▸ nodup_eraseDups items, eraseDups_of_nodup⟩

@[audit_normal] theorem length_eraseDups_eq : items.eraseDups.length = items.length ↔ items.Nodup := by
  refine ⟨fun same => List.nodup_iff_count.2 fun a => Nat.le_of_not_lt fun twice => ?_,
    fun once => by rw [eraseDups_of_nodup once]⟩
  have again : a ∈ items.erase a := List.count_pos_iff.1 (by rw [List.count_erase_self]; omega)
  have := length_le_of_subset (large := items.erase a) (nodup_eraseDups items) fun b listed => by
    by_cases b = a <;> simp_all
  have listed := List.mem_of_mem_erase again
  have := List.length_erase_of_mem listed
  have := List.length_pos_of_mem listed
  omega

end

/-! ## Writing out -/

attribute [audit_expand] total_cons List.mem_cons forall_and exists_or or_and_right List.range_zero
  List.pairwise_cons List.getElem?_cons List.map_cons List.cons_append

@[audit_expand] theorem branch_add {k : Nat} : branch c (n + k) 0 = branch c n 0 + branch c k 0 := by
  by_cases c <;> simp [branch, *]

end Mineproof.Audit
