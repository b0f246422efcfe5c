// Place mines, and see which conjunct of the definition fails, and where.

function witnessView({ data, position, attempt, board }) {
  const [list, far] = [byId("mine-list"), byId("far-mines")];
  let written; // the mines that the fields spell out, so that typed text stays as it was typed

  byId("clear").addEventListener("click", () => attempt.set(attempt.flags(), 0n));
  for (const field of [list, far]) field?.addEventListener("input", readFields);
  for (const control of document.querySelectorAll(".show-witness")) {
    control.addEventListener("click", () => {
      attempt.set(
        data.answer.mines.map((index) => board.cells[index].at),
        BigInt(data.answer.farMines),
      );
    });
  }

  function readFields() {
    const { mines = attempt.mines, problem } = readMines(list.value);
    const farText = far?.value.trim() ?? "";
    written = mines;
    if (/^\d*$/.test(farText)) attempt.set(mines, BigInt(farText), problem);
    else attempt.set(mines, attempt.farMines, "The far mines must be a number: 0, 1, 2 and so on.");
  }

  function showConjunct(row) {
    const failures = attempt.failures.filter((check) => check.conjunct === row.dataset.conjunct);
    row.className = attempt.problem ? "unknown" : failures.length ? "fails" : "holds";
    row.querySelector(".sign").textContent = { unknown: "?", fails: "✗", holds: "✓" }[
      row.className
    ];
    row.querySelector(".sign").ariaLabel = row.className;
    const more =
      failures.length > 1 ? ` It fails in ${counted(failures.length - 1, "more place")}.` : "";
    row.querySelector(".where").textContent = failures.length
      ? describeCheck(position, failures[0]) + more
      : "";
  }

  function refresh() {
    document.querySelectorAll("[data-conjunct]").forEach(showConjunct);
    if (attempt.problem) {
      setVerdict("witness-verdict", "unread", UNREADABLE, attempt.problem);
    } else if (attempt.failures.length) {
      const hopeless = attempt.failures[0].conjunct === "form";
      const reach = hopeless
        ? "No list can mend an ill-formed board."
        : "That says nothing about other lists.";
      setVerdict("witness-verdict", "no", "This list is not a witness.", reach);
    } else {
      setVerdict(
        "witness-verdict",
        "yes",
        "This list is a witness.",
        "It proves that the answer is YES.",
      );
    }
    fill("typing-problem", attempt.problem);
    list.ariaInvalid = Boolean(attempt.problem);
    if (written === attempt.mines) return;
    written = attempt.mines;
    list.value = written.map(([r, c]) => `(${r}, ${c})`).join(", ");
    if (far) far.value = attempt.farMines;
  }

  return { refresh, look: (cell) => attempt.look(cell), press: (cell) => attempt.toggle(cell) };
}
