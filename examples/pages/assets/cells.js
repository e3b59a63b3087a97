// The cells of a page: Run, Run all and Reset, and the way from a Try to its cell.

const cellOf = new Map(); // From each cell's element.

// The cells that count, in their order on the page.
function allCells() {
  return [...document.querySelectorAll(".cell:not(.deleted)")].map((element) =>
    cellOf.get(element),
  );
}

// The key holds the code as it was built, so that no edit is laid over a cell that has changed.
function keyFor(place, box) {
  return `${pageSource} ${place} ${box.textContent}`;
}

function makeCell(element, place) {
  const box = element.querySelector(".code");
  const editor = new Editor(box, {
    label: `Python code, ${element.id.startsWith("cell-") ? element.id.replace("-", " ") : "added"}`,
    key: keyFor(place, box),
    onChange() {
      markOldResults();
      if (!editor.isKept) say("trouble", WORK_NOT_KEPT);
    },
  });
  const results = element.querySelector(".results");
  const fold = element.querySelector(".chore");
  const cell = {
    element,
    editor,
    results,
    fold,
    built: [...results.childNodes],
    sliders: new Map(),
  };
  const refresh = make("button", { className: "button refresh" }, "Out of date: run to here");
  refresh.onclick = () => runTo(cell, refresh);
  results.before(refresh);
  cell.runButton = editor.addButton("Run", (button) => runTo(cell, button), "main");
  editor.addButton("Run all", (button) => runTo(allCells().at(-1), button), "all");
  editor.addResetButton();
  results.addEventListener("input", ({ target }) => {
    if (target.type === "range") cell.sliders.set(sliderName(cell, target), target.ariaValueText);
  });
  results.addEventListener("unfinished", () => {
    cell.html = null;
    cell.shownFor = cell.runningFor;
  });
  cellOf.set(element, cell);
  return cell;
}

function fromTopTo(cell) {
  const cells = allCells();
  return cells.slice(0, cells.indexOf(cell) + 1);
}

// The folded cells that follow a cell draw its pictures, so an edit updates them as well.
function withItsPictures(cell) {
  const next = allCells()[fromTopTo(cell).length];
  return next?.fold && next.results.matches(".old") ? withItsPictures(next) : cell;
}

// A cell's results depend on its own code, on all the code above it, and on the files that they name.
function inputsOfEachCell() {
  let inputs = "";
  return allCells().map(({ editor }) => {
    inputs += JSON.stringify([editor.code, readerFiles.stampsFor(editor.code)]);
    return inputs;
  });
}

// A cell's `shownFor` is the inputs that its results came from. Where those are as the page was
// built, the results that came with the page are right.
function markOldResults() {
  const inputs = inputsOfEachCell();
  let inputsAsBuilt = "";
  for (const cell of cellOf.values()) {
    inputsAsBuilt += JSON.stringify([cell.editor.original, []]);
    cell.builtFor = inputsAsBuilt;
  }
  allCells().forEach((cell, place) => {
    if (inputs[place] === cell.builtFor && cell.shownFor !== cell.builtFor) {
      cell.results.replaceChildren(...cell.built);
      cell.shownFor = cell.builtFor;
      cell.html = null;
    }
    cell.name = `Cell ${place + 1}`;
    cell.editor.tools.dataset.name = cell.name;
    cell.fold?.firstChild.setAttribute("data-name", cell.name);
    cell.results.classList.toggle("old", cell.shownFor !== inputs[place]);
    cell.element.classList.toggle("as-built", cell.built.includes(cell.results.firstChild));
    cell.element.classList.toggle("edited", cell.editor.isEdited);
  });
}

async function runTo(last, button) {
  await readerFiles.ready;
  const cells = fromTopTo(withItsPictures(last));
  const inputs = inputsOfEachCell(); // Edits may come meanwhile.
  const failures = [];

  function hear({ place, running, html, finished, lines, missing }) {
    const cell = cells[place];
    if (running) {
      cell.runningFor = inputs[place];
      currentJob.turnTo(cell.name.toLowerCase(), cell.runButton, cell.results);
      return;
    }
    currentJob.turnTo("");
    cell.editor.unmark();
    showResults(cell, html);
    cell.shownFor = inputs[place];
    if (!finished)
      failures.push({ cell, missing, lines: lines.map(([k, line]) => [cells[k], line]) });
    markOldResults();
  }

  const codes = cells.map(({ editor }) => editor.code);
  const folded = cells.flatMap((cell, place) => (cell.fold ? [place] : []));
  if (!(await askPython(button, "session.run_cells", [pageSource, codes, folded], hear))) return;
  if (failures.length) showFailures(failures, [cells[0], ...cells.slice(cells.indexOf(last))]);
  else if (document.querySelector(".cell:not(.deleted) > .old:not(:empty)"))
    say("done", "Done. To update the results further down, press Run all.");
  dispatchEvent(new Event("cellsran"));
}

// Mark the reader's own line of each error. Go to an error, unless it is in a picture further up.
// The first cell is folded too, but it is the set-up, without which the others will fail.
function showFailures(failures, asked) {
  const words = failures.map(({ cell, lines, missing }) => {
    const own = lines.findLast(([one]) => !one.fold) ?? lineThatOnceSet(missing);
    const [owner, line] = own ?? lines.at(-1) ?? [cell, 1];
    owner.editor.markLine(line);
    if (owner.fold && owner.editor.isEdited) owner.fold.open = true;
    const where = owner === cell ? "" : `, at line ${line} of ${owner.name.toLowerCase()}`;
    return `${cell.name} stopped with an error${where}.`;
  });
  const nearest = failures.find(({ cell }) => !cell.fold || asked.includes(cell));
  nearest?.cell.results.lastElementChild.scrollIntoView({ block: "nearest" });
  say("done", words.length > 2 ? `${words[0]} So did ${words.length - 1} more.` : words.join(" "));
}

// Folded code may miss a name that an edit took away. The reader's line is the one that used to set it.
function lineThatOnceSet(name) {
  for (const cell of allCells().filter(({ editor }) => name && editor.isEdited)) {
    const lines = cell.editor.original.split("\n");
    const place = lines.findIndex((line) => line.startsWith(`${name} = `));
    if (place >= 0) return [cell, place + 1];
  }
}

// New results keep each slider at the value that the reader chose, if it still has that value.
function showResults(cell, html) {
  if (html === cell.html) return;
  const chosen = new Map(cell.sliders);
  cell.results.innerHTML = cell.html = html;
  for (const slider of cell.results.querySelectorAll("input[type=range]")) {
    const data = slider.closest("div")?.querySelector("script[type='application/json']");
    if (!data) continue;
    const place = [...slider.closest("div").querySelectorAll("input")].indexOf(slider);
    const stop = JSON.parse(data.textContent).labels[place].indexOf(
      chosen.get(sliderName(cell, slider)),
    );
    if (stop < 0) continue;
    slider.value = stop;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

function sliderName(cell, slider) {
  const picture = [...cell.results.querySelectorAll("figure")].indexOf(slider.closest("figure"));
  return `${picture} ${slider.ariaLabel}`;
}

// Take the question along to its cell, with a way back to its answer.
function followTry(event) {
  event.preventDefault();
  const link = event.currentTarget;
  const cell = cellOf.get(document.querySelector(link.hash));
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
  if (cell.fold) cell.fold.open = true;
  cell.element.prepend(note);
  note.scrollIntoView();
  cell.editor.goToLine(Number(link.dataset.line));
}

document.querySelectorAll(".cell").forEach(makeCell);
for (const link of document.querySelectorAll(".try > a")) link.onclick = followTry;
addEventListener("fileschanged", markOldResults);
markOldResults();
