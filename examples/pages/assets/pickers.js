// The pickers of your_data.html. Python draws them, and writes what is picked into the first cell.

const pickers = document.querySelector("#pickers");
const choicesCell = [...cellOf.values()].find((cell) => !cell.fold);
const waitingActions = [];
let pickersAreFor = choicesCell.editor.original;

// Send these actions, if any, and then draw the pickers afresh.
function pick(...actions) {
  waitingActions.push(...actions);
  return whenPythonIsFree(async () => {
    const sent = waitingActions.splice(0);
    const { editor, element } = choicesCell;
    const before = editor.code;
    if (!sent.length && before === pickersAreFor) return;
    if (sent.length && element.matches(".deleted")) setDeleted(element, false);
    const packed = [...document.querySelectorAll("#packed-files a")].map(
      (link) => link.textContent,
    );
    const ownFiles = [...new Set([...readerFiles.all.keys(), ...packed])];
    let isHeard = false;
    pickers.ariaBusy = "true";
    await askPython(null, "report.choose", [before, sent, ownFiles], ({ code, html }) => {
      isHeard = true;
      if (code !== undefined && editor.code !== before)
        pick(...sent); // It was edited meanwhile.
      else if (code !== undefined) editor.code = code;
      else if (!waitingActions.length) showPickers(html);
    });
    if (!isHeard) waitingActions.unshift(...sent); // Python did not start. They go with the next.
    pickers.ariaBusy = null;
  });
}

// The focus, and the place in a long table, stay where they were.
function showPickers(html) {
  const nameOf = (control) => control.dataset.action ?? control.value;
  const focused = pickers.contains(document.activeElement) ? nameOf(document.activeElement) : null;
  const { scrollTop = 0, scrollLeft = 0 } = pickers.querySelector("table") ?? {};
  pickers.innerHTML = html;
  pickersAreFor = choicesCell.editor.code;
  pickers.querySelector("table")?.scrollTo(scrollLeft, scrollTop);
  const controls = [...pickers.querySelectorAll("[data-action], input")];
  controls.find((control) => nameOf(control) === focused)?.focus({ preventScroll: true });
}

async function takeFile(file, ...action) {
  const name = await openReaderFile(file);
  const trouble = statusBar.matches(".trouble") && statusBar.querySelector("p").textContent;
  if (name !== null) await pick([...action, name]);
  if (trouble && !currentJob) say("trouble", trouble); // Python's "Done." must not hide that.
}

pickers.onchange = ({ target }) => {
  if (target.type === "checkbox") {
    const ticked = [...pickers.querySelectorAll("input:checked")].map((box) => box.value);
    pick(["set", "COLUMNS", ticked]);
  } else pick([...JSON.parse(target.dataset.action), JSON.parse(target.value)]);
};
pickers.onclick = ({ target }) => {
  if (target.matches("button[data-action]")) pick(JSON.parse(target.dataset.action));
  if (target.matches(".open-new")) document.querySelector("#new-file").click();
};

takeDroppedFile = (file) => takeFile(file, "file");
whenChosen(document.querySelector("#table-file"), takeDroppedFile);
whenChosen(document.querySelector("#new-file"), (file) => takeFile(file, "set", "NEW_FILE"));
document.querySelector(".choose").onclick = () => document.querySelector("#table-file").click();

const makeReport = document.querySelector("#make-report");
makeReport.onclick = async ({ detail }) => {
  if (detail > 1 || currentJob?.name) return;
  await pick();
  if (waitingActions.length || !allCells().length) return;
  choicesCell.element.scrollIntoView();
  await whenPythonIsFree(() => runTo(allCells().at(-1), makeReport));
};

// The pickers follow the files that are open, and the cell when it is edited by hand and run.
addEventListener("fileschanged", () => {
  pickersAreFor = null;
  setTimeout(pick); // By then an action that names the new file may be waiting too.
});
addEventListener("cellsran", () => pick());
addEventListener("load", () => readerFiles.ready.then(() => pick()));
