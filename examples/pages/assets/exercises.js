// The exercises' page: Check, the run on the penguins, and handing in.

const NOT_KEPT = "This browser is not keeping your work. Download it before you leave the page.";
const AFTER_A_RELOAD = { right: "Right", wrong: "Not right", invalid: "Not valid Python" };

const boxes = new Map(
  [...document.querySelectorAll(".box")].map((box) => [box.dataset.name, makeBox(box)]),
);
const finale = document.querySelector("#finale .results");
const fileChooser = document.querySelector("#file");
let ranOnPenguins = null; // The whole file, as it was then.
let downloaded = null; // Likewise.

// A box's `mark` is its state when it was last marked, and the code which that rested on.
function makeBox(element) {
  const name = element.dataset.name;
  const results = element.querySelector(".results");
  const editor = new Editor(element.querySelector(".code"), {
    label: `Your code for ${name}`,
    key: `logreg_scratch mine.py ${name}`,
    onChange() {
      showMarks();
      if (!editor.isKept) say("trouble", NOT_KEPT);
    },
  });
  results.ariaLive = "polite";
  if (name === "experiments") editor.addButton("Run", (button) => ask(button, "run_whole"), "main");
  else editor.addButton("Check", (button) => ask(button, "mark", [name]), "main");
  editor.addResetButton();

  const mark = JSON.parse(browserStore.get(`logreg_scratch mark ${name}`));
  const words = AFTER_A_RELOAD[mark?.state];
  if (words) results.append(make("p", { className: "verdict" }, words));
  if (words && mark.state !== "right")
    results.append(make("p", { className: "aside" }, "Check your work again to see why."));
  return { editor, results, mark };
}

function parts() {
  return Object.fromEntries(
    [...boxes].map(([name, { editor }]) => [name, asPart(name, editor.code)]),
  );
}

function wholeFile(file = parts()) {
  return Object.values(file).join("");
}

function setMark(name, mark, html) {
  const box = boxes.get(name);
  box.mark = mark;
  box.results.innerHTML = html;
  browserStore.set(`logreg_scratch mark ${name}`, mark && JSON.stringify(mark));
}

// A tick or a cross shows only while the code that it rests on is unchanged.
function showMarks() {
  const file = parts();
  for (const [name, { results, mark }] of boxes) {
    const state = mark?.restsOn === restsOn(name, file) ? mark.state : "old";
    results.className = `results ${state}`;
    document.querySelector(`.progress [data-for="${name}"]`)?.setAttribute("class", state);
  }
  finale.classList.toggle("old", ranOnPenguins !== wholeFile(file));
  for (const score of document.querySelectorAll(".score"))
    score.classList.toggle("changed", downloaded !== wholeFile(file));
}

// Do a job of live/marks.py on the file as it is now. Edits may come while it runs.
function ask(button, job, args = [], file = parts()) {
  return askPython(button, `marks.${job}`, [file, ...args], ({ name, state, html }) => {
    if (name === "score") {
      showScore(html);
    } else if (name === "finale") {
      finale.innerHTML = html;
      ranOnPenguins = wholeFile(file);
    } else if (boxes.has(name)) {
      const keepsItsRun = boxes.get(name).mark?.state === "ran" && state === "" && html === "";
      if (!keepsItsRun) setMark(name, { state, restsOn: restsOn(name, file) }, html);
    }
    showMarks();
  });
}

function showScore(html) {
  for (const score of document.querySelectorAll(".score")) score.innerHTML = html;
}

// The file comes first, so that it is safe whatever becomes of Python.
async function downloadMine() {
  const file = parts();
  downloaded = wholeFile(file);
  downloadText("mine.py", downloaded);
  showScore("Downloaded. Working out what it scores…");
  showMarks();
  const isMarked = await whenPythonIsFree(() => ask(null, "mark_download", [], file));
  if (!isMarked) showScore("Downloaded, but not marked. To learn its score, download it again.");
}

async function clearAnswers() {
  const hasWork = [...boxes.values()].some(({ editor }) => editor.isEdited);
  if (hasWork && downloaded !== wholeFile())
    return say("trouble", "Download mine.py first, so that your latest work is safe. Then clear.");
  if (!confirm("Remove your answers and files from this browser, for good? Keep your download."))
    return;
  await readerFiles.removeAll();
  Editor.clearAll();
  for (const name of boxes.keys()) setMark(name, null, "");
  location.reload(); // Python, too, has seen the answers.
}

async function openFile(file) {
  const text = await readText(file).catch(() => null);
  if (text === null) return say("trouble", `${file.name} is not UTF-8 text, so it was not opened.`);
  const codes = cutIntoBoxes(text, [...boxes.keys()]);
  if (![...codes.keys()].some((name) => name !== "imports" && name !== "experiments")) {
    return say(
      "trouble",
      `${file.name} is not a Python file with any of these functions, so it was not opened.`,
    );
  }
  const wanted = (name) => codes.get(name) ?? boxes.get(name).editor.original;
  const losesWork = [...boxes].some(
    ([name, { editor }]) => editor.isEdited && editor.code !== wanted(name),
  );
  if (losesWork && !confirm(`Replace all your work on this page with ${file.name}?`)) return;
  say("done", `Opened ${file.name}.`);
  for (const [name, { editor }] of boxes) {
    setMark(name, null, "");
    editor.code = wanted(name);
  }
}

document.querySelector("#finale .main").onclick = ({ target }) => ask(target, "mark_whole");
for (const button of document.querySelectorAll(".download")) button.onclick = downloadMine;
document.querySelector("#clear-answers").onclick = clearAnswers;
document.querySelector("#open").onclick = () => fileChooser.click();
fileChooser.onchange = async () => {
  await openFile(fileChooser.files[0]);
  fileChooser.value = ""; // So that the same file can be chosen again.
};
showMarks();
