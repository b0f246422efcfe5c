// Sizes the board's cells and scrolls its pane. The pane keeps its height through a zoom, so
// nothing around it moves.

// The side of a cell, in pixels. At `readable`, a digit and a small number both still fit in it.
const SIDES = { least: 2, digit: 10, readable: 18, touch: 30, roomy: 38, phone: 46, most: 110 };
const ZOOM = 1.3;
const RULER = { digit: 7, height: 20, padding: 8 }; // as in board.css
const PANE = { border: 2, padding: 4, lowest: 120, share: 0.75 };

class Viewport {
  constructor(board) {
    this.board = board;
    this.pane = byId("board");
    this.subject = board.cells.find((cell) => cell.clues.length); // what a zoom keeps in place
    this.pane.style.overflow = "scroll";
    this.scrollbar = this.pane.offsetWidth - this.pane.clientWidth - PANE.border; // 0 on a phone
    this.pane.style.overflow = "";
    this.resize(SIDES.touch);
    byId("zoom-in").addEventListener("click", () => this.zoom(ZOOM));
    byId("zoom-out").addEventListener("click", () => this.zoom(1 / ZOOM));
  }

  // Whether the cells are too small to press. Only a view of the whole board is like that.
  get far() {
    return this.side < SIDES.readable;
  }

  // Whether the panel is under the board, as on a phone, and needs its share of the height.
  get stacked() {
    return getComputedStyle(document.querySelector("main")).display === "block";
  }

  // The largest side at which so many rows and columns fit in the pane, beside the rulers.
  sideFor(rows, cols, scrollbar = 0) {
    const digits = String(this.board.patches[0].rows - 1).length;
    const edges = PANE.border + PANE.padding + scrollbar;
    const width = this.pane.offsetWidth - edges - RULER.digit * digits - RULER.padding;
    const height = this.pane.offsetHeight - edges - RULER.height;
    return Math.floor(Math.min(width / cols, height / rows));
  }

  get wholeSide() {
    const sides = this.board.patches.map(({ rows, cols }) => this.sideFor(rows, cols));
    return Math.max(Math.min(...sides, SIDES.most), SIDES.least);
  }

  // The style sheet shrinks the pane to the height that the screen has for it.
  stretch() {
    this.pane.style.height = "100vh";
    return this.pane.offsetHeight;
  }

  // Shows the whole board if it can be read so, unless its clues lie in a much smaller part.
  // A pane that would scroll anyway takes only a share of a phone's height.
  fit() {
    const { patches, cells, figures } = this.board;
    if (!cells.length) return;
    const height = this.stretch();
    const near = cells.filter((cell) => cell.near);
    const lines = (axis) => new Set(near.map((cell) => cell.at[axis])).size + 1;
    const [whole, part] = [this.wholeSide, this.sideFor(lines(0), lines(1), this.scrollbar)];
    let side = whole < SIDES.readable ? SIDES.touch : whole;
    if (whole < SIDES.touch && part >= SIDES.touch) side = Math.min(part, SIDES.phone);
    const shares = this.stacked && (side > whole || patches.length > 1);
    const allowed = shares ? PANE.share * height : height;
    this.resize(Math.min(side, this.stacked ? SIDES.phone : SIDES.most));
    if (!figures[0].isConnected) for (const figure of figures) this.pane.append(figure);
    this.pane.style.height = "auto";
    // A few patches are made smaller until they all fit, side by side or in rows.
    const overflows = () => this.pane.scrollHeight + PANE.border > allowed;
    while (patches.length > 1 && cells.length < 500 && this.side > SIDES.touch && overflows()) {
      this.resize(this.side - 4);
    }
    this.pane.style.height = `${Math.max(Math.min(this.pane.offsetHeight, allowed), PANE.lowest)}px`;
    this.reveal(this.subject);
  }

  // Fills the pane with one rectangle of cells. Any other up to `widest` columns gets the same zoom.
  frame({ top, left, rows, cols }, widest) {
    if (!this.board.figures[0].isConnected) this.pane.append(this.board.figures[0]);
    this.stretch();
    const side = Math.min(this.sideFor(rows, widest, this.scrollbar), SIDES.phone);
    this.resize(Math.max(side, SIDES.readable));
    const edges = RULER.height + PANE.border + PANE.padding + this.scrollbar;
    this.pane.style.height = `${rows * this.side + edges}px`;
    this.subject = this.board.find([top + (rows >> 1), left + (cols >> 1)].map(BigInt));
    const [view, grid] = [this.view(), this.board.grids[0].getBoundingClientRect()];
    this.pane.scrollBy(
      grid.left + (left + cols / 2) * this.side - (view.left + view.right) / 2,
      grid.top + (top + rows / 2) * this.side - (view.top + view.bottom) / 2,
    );
  }

  // Where on the screen cells can be seen, which is the pane less its rulers.
  view() {
    const { left, top } = this.pane.getBoundingClientRect();
    const corner = this.pane.querySelector(".corner");
    return {
      left: left + (corner?.offsetWidth ?? 0),
      top: top + (corner?.offsetHeight ?? 0),
      right: left + this.pane.clientWidth,
      bottom: top + this.pane.clientHeight,
    };
  }

  // How far the pane must scroll, across and down, to show the cell with a margin around it.
  distance(cell, margin) {
    const [view, box] = [this.view(), cell.node.getBoundingClientRect()];
    const excess = (start, end) => {
      const room = Math.min(margin, (view[end] - view[start] - this.side) / 2);
      return (
        Math.min(box[start] - room - view[start], 0) || Math.max(box[end] + room - view[end], 0)
      );
    };
    return [excess("left", "right"), excess("top", "bottom")];
  }

  // Scrolls the board, and never the page, until the cell can be seen.
  reveal(cell) {
    if (!cell) return;
    this.subject = cell;
    if (cell.node.isConnected) this.pane.scrollBy(...this.distance(cell, 1.5 * this.side));
  }

  // The cell that was last used if it is still in view, or else the one nearest to the middle.
  place() {
    if (this.subject && this.distance(this.subject, -this.side / 2).every((way) => !way)) {
      return this.subject;
    }
    const view = this.view();
    const [x, y] = [
      (view.left + view.right - this.side) / 2,
      (view.top + view.bottom - this.side) / 2,
    ];
    const away = this.board.cells.map(({ node }) => {
      const { left, top } = node.getBoundingClientRect();
      return Math.hypot(left - x, top - y);
    });
    return this.board.cells[away.indexOf(away.reduce((a, b) => Math.min(a, b)))];
  }

  // Zooming stops once at the side at which the board just fits, and is unreadable only there.
  zoom(factor) {
    if (!this.board.cells.length) return;
    const whole = this.wholeSide;
    let side = Math.min(Math.max(Math.round(this.side * factor), SIDES.readable), SIDES.most);
    if (factor < 1 && this.side <= SIDES.readable) side = Math.min(whole, this.side);
    else if (whole >= SIDES.readable && (whole - this.side) * (whole - side) < 0) side = whole;
    this.zoomAt(this.place(), side);
  }

  zoomAt(cell, side) {
    const before = cell.node.getBoundingClientRect();
    this.resize(side);
    const after = cell.node.getBoundingClientRect();
    const shift = (start, end) => (after[start] + after[end] - before[start] - before[end]) / 2;
    this.pane.scrollBy(shift("left", "right"), shift("top", "bottom"));
    this.reveal(cell);
  }

  resize(side) {
    this.side = side;
    const { patches } = this.board;
    const ends = patches.map(({ left, cols }) => Number(left) + cols);
    const digits = String(Math.max(...ends.filter((end) => end <= LONGEST_RULER), 1) - 1).length;
    const step = (room) => RULER_STEPS.find((by) => by * side >= room) ?? RULER_STEPS.at(-1);
    this.pane.style.setProperty("--cell", `${side}px`);
    this.pane.className = classes({
      small: side < SIDES.roomy,
      far: this.far,
      blank: side < SIDES.digit,
      [`across-by-${step(RULER.digit * digits + 4)}`]: true,
      [`down-by-${step(2 * RULER.digit)}`]: true,
    });
  }

  // The zoom and the place, to come back to after a view that sets its own.
  save() {
    const { scrollLeft, scrollTop, style } = this.pane;
    const [side, subject, height] = [this.side, this.subject, style.height];
    return () => {
      this.resize(side);
      this.subject = subject;
      style.height = height;
      this.pane.scrollTo(scrollLeft, scrollTop);
    };
  }
}
