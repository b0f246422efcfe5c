// Numbers and the verifier's checks, in words.

const raised = (n) => [...String(n)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join("");

// A long number is shown by its distance from a power of two if that is small, and else cut short.
function show(number) {
  const n = BigInt(number);
  if (n < 0n) return `−${show(-n)}`;
  if (n < 10n ** 12n)
    return n < 10000n ? String(n) : n.toLocaleString("en").replaceAll(",", "\u202f");
  for (const power of [bitLength(n) - 1, bitLength(n)]) {
    const rest = n - (1n << BigInt(power));
    if (-1000n < rest && rest < 1000n) return `2${raised(power)}${rest ? signed(rest) : ""}`;
  }
  const digits = String(n);
  return digits.length <= 20
    ? digits
    : `${digits.slice(0, 5)}…${digits.slice(-5)} (${digits.length} digits)`;
}

const signed = (n) => (n > 0 ? `+${show(n)}` : show(n));
const showCell = ([row, col]) => `(${show(row)},\u00a0${show(col)})`;
const counted = (n, noun) => `${show(n)} ${noun}${BigInt(n) === 1n ? "" : "s"}`;
const powerOfTwo = (n) => (n < 10n ** 6n ? `2${raised(n)}` : `2^(${show(n)})`);

// Sets words that come with the page as the scripts would have written them.
const typeset = (words) =>
  words
    .replace(/\((\d+), (\d+)\)/g, "($1,\u00a0$2)")
    .replace(/\d{13,}/g, show)
    .replace(/-(?=\d)/g, "−");

// The first few of some phrases, and how many are left out.
function some(items, phrase, most = 4) {
  const more = items.length > most ? ` and ${show(items.length - most)} more` : "";
  return items.slice(0, most).map(phrase).join(", ") + more;
}

function describeCheck(position, { conjunct, holds, cell, found, far }) {
  const at = cell && showCell(cell);
  const not = holds ? "" : "not ";
  switch (conjunct) {
    case "form":
      if (!onBoard(position, cell)) return `${at} is given, but lies off the board.`;
      if (cell.length === 2) return `${at} lies on the board.`;
      if (holds) return `The clue at ${at} lies on the board and shows at most 8.`;
      return `The clue at ${at} shows ${show(cell[2])}, which is more than 8.`;
    case "nodup":
      return holds ? `The mine at ${at} is new to the list.` : `The mine at ${at} is listed twice.`;
    case "bounds":
      return `The mine at ${at} lies ${holds ? "on" : "off"} the board.`;
    case "apart":
      return `${holds ? "No" : "A"} mine lies on the clue at ${at}.`;
    case "count":
      return `The clue at ${at} shows ${show(cell[2])} ${holds ? "and" : "but"} touches ${counted(found, "mine")}.`;
    case "flags":
      return `The flag at ${at} is ${not}among the mines.`;
    case "safe":
      return `${holds ? "No" : "A"} mine lies on the safe cell ${at}.`;
    case "total":
      if (far) return `There is ${holds ? "" : "no "}room for ${counted(far, "far mine")}.`;
      return `The total is ${show(position.total)}, ${holds ? "and" : "but"} you have ${counted(found, "mine")}.`;
  }
}
