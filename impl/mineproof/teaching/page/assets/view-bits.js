// The input as Lean sees it: each block of bits, linked to its field and its cell.

const BLOCKS_A_PAGE = 18;
const BITS_SHOWN = { inList: 48, inTable: 400, inFull: 2000 };

function bitsView({ data, position, attempt, board, viewport, redraw }) {
  const { text, blocks, bound } = data.bits;
  const cells = [undefined, undefined, ...(position?.clues ?? []).map((clue) => board.find(clue))];
  const blockOf = new Map(cells.map((cell, index) => [cell, index]).reverse());
  // It opens on the block that fails to decode, or on a clue whose numbers all have bits, or on R.
  const telling = ({ fields }) => fields.length > 1 && fields.every((field) => field.value);
  let chosen = position ? Math.max(blocks.findIndex(telling), 0) : blocks.length - 1;
  let page;

  function choose(index) {
    chosen = Math.min(Math.max(index, 0), blocks.length - 1);
    redraw();
    viewport?.reveal(cells[chosen]);
  }

  const targets = {
    "previous-block": () => chosen - 1,
    "next-block": () => chosen + 1,
    "earlier-blocks": () => (page - 1) * BLOCKS_A_PAGE,
    "later-blocks": () => (page + 1) * BLOCKS_A_PAGE,
  };
  for (const id in targets) byId(id).addEventListener("click", () => choose(targets[id]()));
  byId("block-pager").hidden = blocks.length <= BLOCKS_A_PAGE;

  // Of too many bits both ends are drawn, since the last ones are the highest.
  function drawBits({ start, stop, step = 1 }, most, draw) {
    const length = Math.max(Math.ceil((stop - start) / step), 0);
    const run = (first, count) =>
      Array.from({ length: count }, (_, n) => draw(start + (first + n) * step));
    if (length <= most) return element("code", "", ...(length ? run(0, length) : ["no bits"]));
    const gap = element("em", "", ` (${counted(length - most, "more bit")}) `);
    return element("code", "", ...run(0, most / 2), gap, ...run(length - most / 2, most / 2));
  }

  // The bits that carry a number are bold, and those that only frame it are faint.
  function drawBlockBits(block, most) {
    const carries = (at) =>
      block.fields.some((f) => f.start <= at && at < f.stop && (at - f.start) % f.step === 0);
    return drawBits(block, most, (at) => (carries(at) ? element("b", "", text[at]) : text[at]));
  }

  function title({ name, fields, problem }) {
    if (problem) return `✗ ${name}`;
    const values = fields.map((field) => show(field.value)).join(", ");
    return fields.length > 1 ? `(${values})` : `${name} = ${values}`;
  }

  function drawBlock(block, index) {
    const length = block.stop - block.start;
    const bits =
      length > BITS_SHOWN.inList
        ? element("code", "", counted(length, "bit"))
        : drawBlockBits(block, BITS_SHOWN.inList);
    const press = () => {
      choose(index);
      byId("chosen-block").scrollIntoView({ block: "nearest" });
    };
    return button("block", press, bits, element("span", "", title(block)));
  }

  function drawField(field) {
    const bits = drawBits(field, BITS_SHOWN.inTable, (at) => text[at]);
    const columns = [field.name, bits, show(field.value)];
    return element("tr", "", ...columns.map((content) => element("td", "", content)));
  }

  function showWitnessLength() {
    const needed = attempt.mines.filter((mine) => board.find(mine)?.near);
    const [length, shortest] = [witnessLength(attempt.mines), witnessLength(needed)];
    const words = ["Your list takes ", element("strong", "", counted(length, "bit")), "."];
    fill("witness-length", attempt.problem ? "Your list cannot be read." : words);
    Object.assign(byId("witness-meter"), { max: bound, value: attempt.problem ? 0 : length });
    const spare = `Without its mines that touch no clue, which Lean's problem never needs, it takes ${counted(shortest, "bit")}.`;
    fill("witness-spare", shortest < length && !attempt.problem ? spare : "");
    fill("bitmap-length", counted(position.rows * position.cols, "bit"));
  }

  function refresh() {
    const first = chosen - (chosen % BLOCKS_A_PAGE);
    if (page !== first / BLOCKS_A_PAGE) {
      page = first / BLOCKS_A_PAGE;
      const shown = blocks.slice(first, first + BLOCKS_A_PAGE);
      fill(
        "blocks",
        shown.map((block, i) => drawBlock(block, first + i)),
      );
      fill(
        "block-range",
        `Blocks ${show(first + 1)} to ${show(first + shown.length)} of ${show(blocks.length)}`,
      );
    }
    [...byId("blocks").children].forEach((node, i) => (node.ariaPressed = first + i === chosen));
    const { name, start, fields, problem } = blocks[chosen];
    fill("block-name", `From bit ${show(start)}: ${problem ? `${problem}.` : name}`);
    fill("block-bits", drawBlockBits(blocks[chosen], BITS_SHOWN.inFull));
    fill("fields", fields.map(drawField));
    byId("field-table").hidden = !fields.length;
    if (position) showWitnessLength();
  }

  return {
    refresh,
    look: (cell) => ({ marks: { ...attempt.marks(cell), current: cell === cells[chosen] } }),
    press: (cell) => blockOf.has(cell) && choose(blockOf.get(cell)),
  };
}
