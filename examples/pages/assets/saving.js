// Work out of a page: as a notebook, as a script, or as one HTML file of results. And Clear.

const FOLDED_TAG = "hide-input";
const NOTEBOOK_METADATA = {
  kernelspec: { name: "python3", display_name: "Python 3", language: "python" },
  language_info: { name: "python" },
};
const NOT_IN_RESULTS = `template, noscript, .deleted, .earlier, .visiting, .tools, .arranging,
  .offer, .handing, #choices, input[type=file], button, .try > a, .words > .code`;

// The page as it is now: a list of { words } and { code, isFolded }.
function pageParts() {
  const parts = "[data-words], [data-code], .cell";
  const elements = document.querySelectorAll(`main :is(${parts}):not(.deleted)`);
  return [...elements].map((element) => {
    const cell = cellOf.get(element);
    if (cell) return { code: cell.editor.code, isFolded: Boolean(cell.fold) };
    const { words, code } = element.dataset;
    return code ? { code, isFolded: true } : { words };
  });
}

// In Jupytext's "percent" format, as the lessons are.
function asScript() {
  const cells = pageParts().map(({ words, code, isFolded }) => {
    if (code !== undefined) return `# %%${isFolded ? ` tags=["${FOLDED_TAG}"]` : ""}\n${code}\n`;
    const comments = words.split("\n").map((line) => `# ${line}`.trimEnd());
    return `# %% [markdown]\n${comments.join("\n")}\n`;
  });
  return cells.join("\n");
}

function asNotebook() {
  const cells = pageParts().map(({ words, code, isFolded }, place) => {
    const cell = { id: `cell-${place}`, metadata: isFolded ? { tags: [FOLDED_TAG] } : {} };
    if (code === undefined) return { cell_type: "markdown", ...cell, source: words };
    return { cell_type: "code", ...cell, source: code, execution_count: null, outputs: [] };
  });
  const notebook = { cells, metadata: NOTEBOOK_METADATA, nbformat: 4, nbformat_minor: 5 };
  return `${JSON.stringify(notebook, null, 1)}\n`;
}

// The words, the code and the results, with the style inside. It needs no other file.
async function asResults() {
  if (typeof STYLE_SHEETS === "undefined") await loadScript("assets/style-sheets.js");
  const main = document.querySelector("main");
  const copy = main.cloneNode(true);
  const pairs = (selector) => {
    const copies = copy.querySelectorAll(selector);
    return [...main.querySelectorAll(selector)].map((element, k) => [element, copies[k]]);
  };
  for (const [slider, twin] of pairs("input[type=range]")) twin.setAttribute("value", slider.value);
  for (const [box, twin] of pairs(".code")) {
    const editor = [...Editor.all].find(({ tools }) => box.contains(tools));
    twin.replaceChildren(make("pre", {}, make("code", {}, editor.code)));
  }
  for (const old of copy.querySelectorAll(".old:not(:empty)")) {
    old.className = "results";
    old.replaceChildren(
      make("p", { className: "aside" }, "This code has not been run as it stands."),
    );
  }
  for (const part of copy.querySelectorAll(NOT_IN_RESULTS)) part.remove();
  for (const link of copy.querySelectorAll("a:not([href^='https:'], [href^='http:'])"))
    link.replaceWith(...link.childNodes);
  const head = [make("title", {}, document.title), make("style", {}, STYLE_SHEETS)];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${head.map((part) => part.outerHTML).join("\n")}
${make("body", { className: document.body.classList[0] }, copy).outerHTML}
</html>
`;
}

function saveAs(suffix, text, ...remarks) {
  const name = document.body.dataset.name + suffix;
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  document.querySelector("#files-menu").hidePopover();
  if (!currentJob) say("done", [`Downloaded ${name}.`, ...remarks].join(" "));
}

function saveCode(suffix, text) {
  const packed = [...document.querySelectorAll("#packed-files a")].map((link) => link.textContent);
  const needed = [...readerFiles.all.keys(), ...packed].filter((name) => text.includes(name));
  saveAs(
    suffix,
    text,
    needed.length ? `Run it in a folder that holds ${needed.join(" and ")}.` : "",
  );
}

async function saveResults() {
  const isOld = document.querySelector("main :not(.deleted) > .old:not(:empty)");
  const remark = isOld
    ? "Results that are out of date were left out: run all, and save again."
    : "";
  saveAs("-results.html", await asResults(), remark);
}

async function clearPage() {
  if (!confirm("Clear your edits and files from this page, for good? Download them first.")) return;
  await readerFiles.removeAll();
  const prefixes = ["", "reset ", "order "].map((kind) => `${kind}${pageSource} `);
  for (const key of browserStore.keys())
    if (prefixes.some((prefix) => key.startsWith(prefix))) browserStore.set(key, null);
  for (const editor of Editor.all) editor.isKept = true; // Or the browser would ask again.
  location.reload();
}

for (const [name, onclick] of Object.entries({
  notebook: () => saveCode(".ipynb", asNotebook()),
  script: () => saveCode(".py", asScript()),
  results: saveResults,
  clear: clearPage,
})) {
  for (const button of document.querySelectorAll(`[data-save=${name}]`)) button.onclick = onclick;
}
