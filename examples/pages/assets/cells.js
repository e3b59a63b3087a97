// The cells of a lesson: Run, Run all and Reset, and the way from a Try to its cell.

const source = document.body.dataset.source;
const cells = [...document.querySelectorAll(".cell")].map(makeCell);

function makeCell(element, place) {
  const box = element.querySelector(".code");
  const editor = new Editor(box, {
    label: `Python code, ${element.id.replace("-", " ")}`,
    key: `${source} ${place} ${box.textContent}`, // If the lesson changes, the edit lapses.
    onChange: markOldResults,
  });
  const results = element.querySelector(".results");
  const cell = { element, editor, results, built: [...results.childNodes] };
  const refresh = make("button", { className: "button refresh" }, "Out of date: run to here");
  refresh.onclick = () => runTo(cell, refresh);
  results.before(refresh);
  editor.addButton("Run", (button) => runTo(cell, button), "main");
  editor.addButton("Run all", (button) => runTo(cells.at(-1), button), "all");
  editor.addResetButton();
  editor.tools.dataset.name = element.id.replace("cell-", "Cell ");
  return cell;
}

function fromTopTo(cell) {
  return [...cells.slice(0, cells.indexOf(cell)), cell];
}

// The folded cells that follow a cell draw its pictures, so an edit updates them as well.
function withItsPictures(cell) {
  const next = cells[fromTopTo(cell).length];
  return next?.element.matches(":has(> .chore):has(> .old)") ? withItsPictures(next) : cell;
}

// A cell's results depend on its own code and on all the code above it.
function codesFor(cell) {
  return fromTopTo(cell).map(({ editor }) => editor.code);
}

// A cell's `shownFor` is the code that its results came from. Where no code is edited, the results
// that came with the page are right.
function markOldResults() {
  for (const cell of cells) {
    const codes = JSON.stringify(codesFor(cell));
    const isAsBuilt = fromTopTo(cell).every(({ editor }) => !editor.isEdited);
    if (isAsBuilt && cell.shownFor !== codes) {
      cell.results.replaceChildren(...cell.built);
      cell.shownFor = codes;
      cell.html = null;
    }
    cell.results.classList.toggle("old", cell.shownFor !== codes);
    cell.element.classList.toggle("edited", cell.editor.isEdited);
  }
}

async function runTo(last, button) {
  const codes = codesFor(withItsPictures(last));
  const asked = cells.map((cell) => JSON.stringify(codesFor(cell))); // Edits may come meanwhile.
  let failed = null;

  function show({ place, html, finished }) {
    const cell = cells[place];
    if (!finished && !fromTopTo(last).includes(cell)) return; // That picture stays out of date.
    if (html !== cell.html) cell.results.innerHTML = html; // Or leave its sliders where they are.
    cell.html = html;
    cell.shownFor = asked[place];
    if (!finished) failed = cell;
    markOldResults();
  }

  const ended = await askPython(button, "session.run_cells", [source, codes], show);
  if (!ended) return;
  if (failed) {
    unfold(failed);
    failed.results.lastChild.scrollIntoView({ block: "nearest" });
    say("done", `${failed.editor.tools.dataset.name} stopped with an error.`);
  } else if (document.querySelector(".old:not(:empty)")) {
    say("done", "Done. To update the results further down, press Run all.");
  }
}

function unfold(cell) {
  cell.element.querySelector(".chore")?.setAttribute("open", "");
}

// Take the question along to its cell, with a way back to its answer.
function followTry(event) {
  event.preventDefault();
  const link = event.currentTarget;
  const cell = cells.find(({ element }) => `#${element.id}` === link.hash);
  const back = make("button", { className: "button" }, "Back to the answer");
  const note = make(
    "div",
    { className: "try visiting" },
    link.previousElementSibling.cloneNode(true),
    back,
  );
  back.onclick = () => {
    note.remove();
    link.focus({ preventScroll: true });
    link.scrollIntoView({ block: "center" });
  };
  document.querySelector(".visiting")?.remove();
  unfold(cell);
  cell.element.prepend(note);
  note.scrollIntoView();
  cell.editor.goToLine(Number(link.dataset.line));
}

for (const link of document.querySelectorAll(".try > a")) link.onclick = followTry;
markOldResults();
