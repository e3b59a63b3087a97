// The exercises' page: Check, the run on the penguins, and handing in.

const NOT_KEPT = "This browser is not keeping your work. Download it before you leave the page.";
const boxes = new Map(
  [...document.querySelectorAll(".box")].map((box) => [box.dataset.name, makeBox(box)]),
);
const finale = document.querySelector("#finale");
const fileChooser = document.querySelector("#file");

function makeBox(element) {
  const name = element.dataset.name;
  const results = element.querySelector(".results");
  const editor = new Editor(element.querySelector(".code"), {
    label: `Your code for ${name}`,
    key: `logreg_scratch mine.py ${name}`,
    onChange() {
      results.classList.add("old");
      finale.querySelector(".results").classList.add("old");
      showProgress(name, "");
      if (!editor.isKept) say("trouble", NOT_KEPT);
    },
  });
  results.ariaLive = "polite";
  if (name === "experiments")
    editor.addButton("Run", (button) => runInto(results, "marks.run_whole", button), "main");
  else if (name !== "imports") editor.addButton("Check", (button) => check(name, button), "main");
  editor.addButton("Reset", () => reset(name), "reset");
  return { element, editor, results };
}

function reset(name) {
  const { editor, results } = boxes.get(name);
  if (!editor.isEdited || !confirm(`Throw away your code for ${name}, and start it again?`)) return;
  editor.code = editor.original;
  results.replaceChildren();
}

function parts() {
  return Object.fromEntries(
    [...boxes].map(([name, { editor }]) => [name, asPart(name, editor.code)]),
  );
}

function showProgress(name, state) {
  document.querySelector(`.progress [data-for="${name}"]`)?.setAttribute("class", state);
}

async function check(last, button) {
  const asked = parts();
  const broken = [];
  const ended = await askPython(button, "marks.mark", [asked, last], ({ name, state, html }) => {
    const { results } = boxes.get(name);
    const isCurrent = parts()[name] === asked[name];
    results.innerHTML = state === "unwritten" && name !== last ? "" : html;
    results.className = `results ${state} ${isCurrent ? "" : "old"}`;
    showProgress(name, isCurrent ? state : "");
    if (state === "invalid" && name !== last) broken.push(name);
  });
  if (ended && broken.length)
    say("trouble", `Mend ${broken.join(" and ")} too: it is not valid Python.`);
  return ended;
}

function runInto(results, job, button) {
  return askPython(button, job, [parts()], ({ html }) => {
    results.innerHTML = html;
    results.className = "results";
  });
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
  for (const [name, { editor, results }] of boxes) {
    editor.code = wanted(name);
    results.replaceChildren();
  }
}

finale.querySelector("button").onclick = async ({ currentTarget: button }) => {
  if (await check(null, button))
    await runInto(finale.querySelector(".results"), "marks.mark_whole", button);
};
for (const button of document.querySelectorAll(".download")) {
  button.onclick = () => downloadText("mine.py", Object.values(parts()).join(""));
}
document.querySelector("#open").onclick = () => fileChooser.click();
fileChooser.onchange = async () => {
  await openFile(fileChooser.files[0]);
  fileChooser.value = ""; // So that the same file can be chosen again.
};
