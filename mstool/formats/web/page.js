// Plays the puzzles that the page embeds. It solves nothing: checks and hints come from the embedded answers.
// A cell is its place in row order.

/**
 * One step of a worked answer. `nudge` and `lines` are places in the book's `sentences`.
 * @typedef {object} Step
 * @property {number[]} safe The cells that the step proves safe.
 * @property {number[]} mines The cells that the step proves to be mines.
 * @property {number[]} lit Its clues, and the cells that they share.
 * @property {Record<string, string>} letters What its lines call some cells.
 * @property {number} nudge Where to look, without the answer.
 * @property {number[]} lines The proof.
 *
 * @typedef {object} Puzzle
 * @property {string} name
 * @property {number} cols
 * @property {number | null} total
 * @property {string} grid A digit for each clue, and "?" for each other cell.
 * @property {string} solution A "*" for each mine, and "." for each other cell.
 * @property {Step[]} steps
 *
 * What the browser remembers of a puzzle.
 * @typedef {object} Progress
 * @property {string} marks `MINE`, `SAFE` or `UNMARKED` for each cell.
 * @property {number} seconds
 */

const MINE = "*", SAFE = ".", UNMARKED = "?";
const MARK_NAMES = { [MINE]: "mine", [SAFE]: "safe", [UNMARKED]: "unmarked" };
/** @type {Record<string, [number, number] | undefined>} */
const MOVES = {
  ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
  Home: [0, -Infinity], End: [0, Infinity], PageUp: [-Infinity, 0], PageDown: [Infinity, 0],
};

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const board = /** @type {HTMLTableElement} */ (element("board"));
const choice = /** @type {HTMLSelectElement} */ (element("choice"));
const minePen = /** @type {HTMLInputElement} */ (element("mine-pen"));

/** @type {{id: string, sentences: string[], puzzles: Puzzle[]}} */
const book = JSON.parse(element("book").textContent ?? "");

// Remembering

/** Stands in for the browser's storage where that is refused, as in a sandboxed frame. */
const unstored = new Map();

/** @param {string} key @param {unknown} value */
function store(key, value) {
  try {
    localStorage.setItem(`mstool:1:${key}`, JSON.stringify(value));
  } catch {
    unstored.set(key, value);
  }
}

/** @param {string} key */
function recall(key) {
  try {
    return unstored.get(key) ?? JSON.parse(localStorage.getItem(`mstool:1:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** The clues name a puzzle, so its progress survives when the page is made again with other puzzles.
 * @param {Puzzle} puzzle */
const keyOf = (puzzle) => `${puzzle.cols}:${puzzle.total}:${puzzle.grid}`;

/** @param {Puzzle} puzzle @returns {Progress} */
function progressOf(puzzle) {
  const { marks, seconds } = recall(keyOf(puzzle)) ?? {};
  const isWhole = typeof marks === "string" && marks.length === puzzle.grid.length && /^[*.?]*$/.test(marks);
  return isWhole && seconds >= 0 ? { marks, seconds: Number(seconds) } : { marks: blank(puzzle), seconds: 0 };
}

// The rules

/** @param {Puzzle} puzzle */
const blank = (puzzle) => UNMARKED.repeat(puzzle.grid.length);

/** Whether the cells that are marked as mines are exactly the mines. @param {Puzzle} puzzle @param {string} marks */
const solves = (puzzle, marks) => marks.replaceAll(UNMARKED, SAFE) === puzzle.solution;

/** @param {number} cell */
const isClue = (cell) => puzzle.grid[cell] !== UNMARKED;

/** @param {number} cell */
const placeOf = (cell) => [Math.floor(cell / puzzle.cols), cell % puzzle.cols];

/** How a clue stands with the marks around it. It gives nothing away. @param {number} clue */
function stateOfClue(clue) {
  const [row, col] = placeOf(clue), number = Number(puzzle.grid[clue]);
  const around = [row - 1, row, row + 1]
    .flatMap((nearRow) => [col - 1, col, col + 1].map((nearCol) => [nearRow, nearCol]))
    .filter(([, nearCol]) => nearCol >= 0 && nearCol < puzzle.cols)
    .map(([nearRow, nearCol]) => nearRow * puzzle.cols + nearCol)
    .filter((cell) => puzzle.grid[cell] === UNMARKED)
    .map((cell) => progress.marks[cell]);
  const [mines, unmarked] = [MINE, UNMARKED].map((mark) => around.filter((each) => each === mark).length);
  if (mines > number || mines + unmarked < number) return "broken";
  return mines === number && (number > 0 || unmarked === 0) ? "satisfied" : "";
}

// The state

let puzzle = book.puzzles[0];
let progress = progressOf(puzzle);
/** @type {HTMLTableCellElement[]} */
let cells = [];
let cursor = 0;
/** The marks before each change, for undoing. @type {string[]} */
let earlierMarks = [];
/** The hint that is shown: first its clues, and then its proof. @type {{step: Step, isProved: boolean} | null} */
let hint = null;
/** Whether a check has counted the wrong marks, so that the next check shows them. */
let hasCounted = false;
/** @type {number[]} */
let shownWrong = [];
let lastTick = performance.now();

const isSolved = () => solves(puzzle, progress.marks);

// Drawing

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function clockWords() {
  const seconds = Math.floor(progress.seconds);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {number} cell */
function drawCell(cell) {
  const step = hint?.step, isProved = hint?.isProved;
  const mark = /** @type {keyof typeof MARK_NAMES} */ (progress.marks[cell]);
  const clueState = isClue(cell) ? stateOfClue(cell) : "";
  const proved = isProved && step?.safe.includes(cell) ? "safe" : isProved && step?.mines.includes(cell) ? "mine" : "";
  const letter = isProved || isClue(cell) ? step?.letters[cell] : undefined;
  const isWrong = shownWrong.includes(cell);
  const classes = [
    isClue(cell) ? "clue" : proved ? "" : MARK_NAMES[mark],
    isWrong || clueState === "broken" ? "wrong" : clueState,
    step?.lit.includes(cell) ? "lit" : "",
    proved && `proved-${proved}`,
  ];
  const [row, col] = placeOf(cell);
  const words = [
    isClue(cell) ? puzzle.grid[cell] : MARK_NAMES[mark],
    isWrong ? "wrong" : clueState,
    letter && `letter ${letter}`,
    proved && `proved ${proved}`,
    `row ${row}, column ${col}`,
  ];
  const shown = cells[cell];
  shown.className = classes.filter(Boolean).join(" ");
  shown.setAttribute("aria-label", words.filter(Boolean).join(", "));
  shown.tabIndex = cell === cursor ? 0 : -1;
  if (letter) shown.dataset.letter = letter;
  else delete shown.dataset.letter;
}

function draw(message = "") {
  cells.forEach((_, cell) => drawCell(cell));
  const mines = progress.marks.split(MINE).length - 1;
  element("counter").textContent =
    puzzle.total === null ? `${counted(mines, "mine")} marked` : `${mines} of ${counted(puzzle.total, "mine")}`;
  element("clock").textContent = clockWords();
  element("message").textContent = isSolved() ? `Solved in ${clockWords()}!` : message;
  element("hint").textContent = hint ? (hint.isProved ? "Mark it" : "Why?") : "Hint";
  document.body.classList.toggle("solved", isSolved());
  choice.options[choice.selectedIndex].text = nameOf(puzzle);
}

/** @param {Puzzle} listed */
const nameOf = (listed) => listed.name + (solves(listed, progressOf(listed).marks) ? " (solved)" : "");

/** Says where the hint's letters are, for a player who cannot see them. */
function speakLetters() {
  const lettered = cells.filter((shown) => shown.dataset.letter);
  element("spoken").textContent = lettered.map((shown) => `${shown.getAttribute("aria-label")}.`).join(" ");
}

// What the player does

/** @param {number} place The puzzle's place in the book. */
function begin(place) {
  const hadFocus = board.contains(document.activeElement);
  storeTime();
  puzzle = book.puzzles[place];
  progress = progressOf(puzzle);
  [cursor, earlierMarks, hint, hasCounted, shownWrong] = [0, [], null, false, []];
  choice.selectedIndex = place;
  store(book.id, place);
  board.replaceChildren();
  board.style.setProperty("--cols", String(puzzle.cols));
  board.style.setProperty("--rows", String(puzzle.grid.length / puzzle.cols));
  cells = [...puzzle.grid].map((symbol, cell) => {
    const shown = (cell % puzzle.cols ? board.rows[board.rows.length - 1] : board.insertRow()).insertCell();
    shown.textContent = isClue(cell) ? symbol : "";
    shown.title = `[${placeOf(cell).join(", ")}]`;
    return shown;
  });
  draw(progress.marks === blank(puzzle) ? element("rules").textContent.replace(/\s+/g, " ") : "");
  if (hadFocus) cells[cursor].focus();
}

/** @param {string} marks */
function showMarks(marks, message = "") {
  shownWrong = shownWrong.filter((cell) => marks[cell] === progress.marks[cell]);
  [progress.marks, hint, hasCounted] = [marks, null, false];
  store(keyOf(puzzle), progress);
  draw(message);
}

/** Changes some marks as one move. @param {[number, string][]} changes Cells, each with its new mark. */
function change(changes, message = "") {
  const marks = [...progress.marks];
  for (const [cell, mark] of changes) marks[cell] = mark;
  earlierMarks.push(progress.marks);
  showMarks(marks.join(""), message);
}

/** Puts the mark on the cursor's cell, or takes it off. @param {string} mark */
function toggle(mark) {
  if (isClue(cursor) || isSolved()) return;
  change([[cursor, progress.marks[cursor] === mark ? UNMARKED : mark]]);
  element("spoken").textContent = cells[cursor].getAttribute("aria-label");
}

function undo() {
  const marks = earlierMarks.pop();
  if (marks) showMarks(marks, "Taken back.");
  else draw("There is nothing to undo.");
}

function clear() {
  if (isSolved()) progress.seconds = 0;
  change(cells.map((_, cell) => [cell, UNMARKED]), "Every mark is off. Undo brings them back.");
}

function check() {
  const wrong = [...progress.marks].flatMap((mark, cell) => (mark === UNMARKED || mark === puzzle.solution[cell] ? [] : cell));
  const count = `${counted(wrong.length, "mark")} ${wrong.length === 1 ? "is" : "are"} wrong`;
  const where = wrong.map((cell) => `row ${placeOf(cell).join(", column ")}`).join("; ");
  const message = hasCounted ? `${count}, as shown.` : `${count}. Check again to see where.`;
  if (hasCounted) [shownWrong, element("spoken").textContent] = [wrong, where];
  [hint, hasCounted] = [null, true];
  draw(wrong.length ? message : "No mark is wrong.");
}

/** Lights the clues of the first step that is not yet marked. Then gives its proof, and then marks it. */
function giveHint() {
  if (isSolved()) return;
  /** @param {Step} step */
  const toMark = (step) => [...step.safe, ...step.mines].filter((cell) => progress.marks[cell] !== puzzle.solution[cell]);
  if (hint?.isProved) return change(toMark(hint.step).map((cell) => [cell, puzzle.solution[cell]]));
  const step = puzzle.steps.find((each) => toMark(each).length > 0);
  if (!step) return;
  hint = { step, isProved: hint !== null };
  draw((hint.isProved ? step.lines : [step.nudge]).map((place) => book.sentences[place]).join("\n"));
  speakLetters();
  cells[step.lit[0]]?.scrollIntoView({ block: "nearest", inline: "center" });
}

const next = () => begin((choice.selectedIndex + 1) % book.puzzles.length);

/** @param {number} cell */
function moveCursor(cell) {
  cells[cursor].tabIndex = -1;
  cursor = cell;
  cells[cursor].tabIndex = 0;
  cells[cursor].focus();
}

/** A tap or a left click makes the chosen mark, and a right click the other mark. @param {MouseEvent} event */
function onPointer(event) {
  const cell = cells.indexOf(/** @type {HTMLTableCellElement} */ (event.target));
  if (cell < 0) return;
  event.preventDefault();
  moveCursor(cell);
  toggle(minePen.checked === (event.type === "click") ? MINE : SAFE);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === choice) return;
  const isOnBoard = board.contains(document.activeElement), move = MOVES[event.key];
  // On a keyboard without Latin letters, only a key's position can name it.
  const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace(/^Key/, "");
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = { f: () => toggle(MINE), s: () => toggle(SAFE), u: undo, c: check, t: giveHint, n: next };
  const action = actions[letter.toLowerCase()];
  const entersBoard = event.key.startsWith("Arrow") && !(event.target instanceof HTMLInputElement);
  if (move && (isOnBoard || entersBoard)) {
    const [row, col] = placeOf(cursor), lasts = [board.rows.length - 1, puzzle.cols - 1];
    const [toRow, toCol] = [row + move[0], col + move[1]].map((to, axis) => Math.min(Math.max(to, 0), lasts[axis]));
    moveCursor(toRow * puzzle.cols + toCol);
  } else if (isOnBoard && (event.key === " " || event.key === "Enter")) {
    toggle(minePen.checked ? MINE : SAFE);
  } else if (action) {
    action();
  } else {
    return;
  }
  event.preventDefault();
}

/** The clock runs only while the page can be seen. A long gap between ticks means that the device slept. */
function tick() {
  const seconds = Math.min((performance.now() - lastTick) / 1000, 2);
  lastTick = performance.now();
  if (document.hidden || isSolved()) return;
  progress.seconds += seconds;
  element("clock").textContent = clockWords();
}

/** Another tab may have made marks since, so only the time is written. */
function storeTime() {
  store(keyOf(puzzle), { ...progressOf(puzzle), seconds: progress.seconds });
}

choice.append(...book.puzzles.map((listed) => new Option(nameOf(listed))));
choice.addEventListener("change", () => begin(choice.selectedIndex));
board.addEventListener("click", onPointer);
board.addEventListener("contextmenu", onPointer);
document.addEventListener("keydown", onKey);
document.addEventListener("visibilitychange", storeTime);
window.addEventListener("pagehide", storeTime);
for (const [id, action] of Object.entries({ undo, check, hint: giveHint, clear, next })) {
  element(id).addEventListener("click", () => action());
}
setInterval(tick, 250);
const lastPlace = recall(book.id);
begin(Number.isInteger(lastPlace) && book.puzzles[lastPlace] ? lastPlace : 0);
