// The answer, beside the student's list. For a refutation, it steps through the slides.

const LAST_SLIDE = {
  kind: "end",
  headline: "So no witness exists.",
  words: "Any witness at all would lead to that conflict.",
};

function answerView(page) {
  const { data, position, attempt } = page;
  const refutation = data.answer.slides ? refutationView(page) : null;
  const blamed = new Set(data.answer.cells);
  if (byId("idea")) fill("idea", typeset(data.answer.words));

  function describeAttempt() {
    const [failure] = attempt.failures;
    if (attempt.problem) return [`? ${UNREADABLE}`, attempt.problem];
    if (!failure)
      return ["✓ This list is a witness", "Every check passes, which settles the question."];
    return [
      "✗ This list fails",
      `${describeCheck(position, failure)} That rules out one list, and no other.`,
    ];
  }

  function refresh() {
    if (!position) return;
    const [headline, words] = describeAttempt();
    fill("attempt-headline", headline);
    fill("attempt-words", words);
    refutation?.refresh();
  }

  if (data.answer.kind !== "no") {
    return { refresh, look: (cell) => attempt.look(cell), press: (cell) => attempt.toggle(cell) };
  }
  const look = (cell) => refutation?.look(cell) ?? { marks: { current: blamed.has(cell.index) } };
  return { refresh, look };
}

function refutationView({ data, board, viewport, redraw }) {
  const told = data.answer.cut ? data.answer.slides : [...data.answer.slides, LAST_SLIDE];
  const controls = new Controls("refutation-controls", redraw);
  const hasClaims = told.some((slide) => slide.kind === "suppose");
  // An argument that ends in one sum opens with that sum on the board, as it is the whole idea.
  const idea = !hasClaims && told.at(-2)?.conflict && told.at(-2).ledger ? told.at(-2) : null;
  let slides = told;
  let unfolded, looks;
  controls.restart(slides.length);

  byId("next-claim").hidden = !hasClaims;
  byId("next-claim").addEventListener("click", () => {
    const next = slides.findIndex(
      (slide, index) => index >= controls.at && slide.kind === "suppose",
    );
    controls.go(next < 0 ? slides.length : next + 1);
  });

  byId("fold").addEventListener("click", () => {
    const here = slides[controls.at - 1];
    const fold = here.inside ? here : unfolded;
    unfolded = here.inside ? here : null;
    slides = told.flatMap((slide) => (slide === unfolded ? slide.inside : [slide]));
    controls.restart(slides.length, told.indexOf(fold) + 1);
    redraw();
  });

  function mark(index, marks, more = {}) {
    const before = looks.get(index);
    looks.set(index, { ...before, ...more, marks: { ...before?.marks, ...marks } });
  }

  // What is known is what rests on no supposition, and what has followed from this slide's.
  function markKnown(slide) {
    const moves = slides.slice(0, slides.indexOf(slide) + 1).flatMap((s) => s.inside ?? [s]);
    const step = slide.kind === "claim" ? 0 : moves.at(-1).step;
    for (const move of moves.filter((earlier) => earlier.step === 0 || earlier.step === step)) {
      for (const [cell, mine] of move.forced)
        mark(cell, { mine, clear: !mine, supposed: move.step });
    }
  }

  // A cell has room for a number of three characters. Of a longer one it shows the sign.
  function markFacts({ kind, dashed, weights, sources, conflict }) {
    for (const cell of dashed) mark(cell, { watched: true });
    for (const [cell, weight] of weights) {
      const number = signed(weight).length > 3 ? signed(weight)[0] : signed(weight);
      const isEmpty = looks.get(cell)?.marks.mine === undefined && board.cells[cell].hidden;
      mark(cell, { counted: isEmpty }, { [isEmpty ? "text" : "badge"]: number });
    }
    for (const [cell, factor] of sources) {
      const fails = conflict && kind !== "sum";
      const times = `×${show(factor)}`;
      const badge = fails ? "✗" : factor !== 1 && times.length <= 3 ? times : "";
      mark(cell, { current: true, fails }, { badge });
    }
    viewport.reveal(board.cells[(sources[0] ?? weights[0] ?? dashed)[0]]);
  }

  function showLedger(ledger) {
    byId("ledger").hidden = !ledger;
    if (!ledger) return;
    const { rows, note } = ledger;
    fill("ledger-note", typeset(note));
    const cells = (row) =>
      row.map((text, i) => element("td", classes({ known: i === 1 || i === 2 }), typeset(text)));
    byId("ledger").tBodies[0].replaceChildren(
      ...rows.map((row) => element("tr", "", ...cells(row))),
    );
    byId("ledger").classList.toggle(
      "none-known",
      rows.every((row) => row[2] === "0"),
    );
  }

  function refresh() {
    const slide = slides[controls.at - 1];
    const shown = !slide ? idea : slide === LAST_SLIDE ? slides.at(-2) : slide;
    looks = shown ? new Map() : null;
    if (shown) markKnown(shown);
    if (shown && !shown.inside) markFacts(shown);
    showLedger(shown?.ledger);
    byId("fold").hidden = !slide?.inside && !unfolded?.inside.includes(slide);
    fill("fold", slide?.inside ? "Show them one by one" : "Fold the routine moves");
    fill("refutation-place", slide ? `${show(controls.at)} of ${show(slides.length)}` : "");
    if (slide) {
      const state = slide.conflict || slide === LAST_SLIDE ? "no" : "open";
      setVerdict("refutation-verdict", state, typeset(slide.headline), typeset(slide.words));
    } else {
      const rings = data.answer.cells.length ? "It rests on the cells with a ring." : "";
      const words = idea ? "The board shows the sum that ends it." : rings;
      setVerdict("refutation-verdict", "open", "Press Step to follow the proof.", words);
    }
  }

  return { refresh, look: (cell) => looks && (looks.get(cell.index) ?? {}) };
}
