// Add, move and delete blocks: cells of code, and cells of words. A deleted one can be brought back.

const ORDER_KEY = `order ${pageSource} `;
const blockOf = new Map(); // From each editor's key to its block, in the order that they were made.
const editorOf = new Map(); // And from each block to its editor.
const afterBlocks = document.querySelector("#after-cells");
const unsetWords = new Set(); // The blocks of words that Python has yet to set.

function allBlocks() {
  return [...document.querySelectorAll("main > :is(.cell, .words)")];
}

function codeBox(text) {
  return make("div", { className: "code" }, make("pre", {}, make("code", {}, text)));
}

function makeWords(block, place) {
  const box = codeBox(block.dataset.words);
  const shown = block.querySelector(".set");
  const built = [...shown.childNodes];
  block.append(box);

  // Until Python has set them, new words show as they were typed.
  function show() {
    block.dataset.words = editor.code;
    if (editor.isEdited) shown.replaceChildren(make("p", { className: "unset" }, editor.code));
    else shown.replaceChildren(...built);
    unsetWords[editor.isEdited ? "add" : "delete"](block);
    if (!editor.isKept) say("trouble", WORK_NOT_KEPT);
  }

  const label = "Words, in Markdown";
  const editor = new Editor(box, { label, key: keyFor(place, box), onChange: show, isProse: true });
  editor.addButton("Done", () => finishWords(block), "main");
  editor.addResetButton();
  editor.tools.dataset.name = "# heading, **bold**, `code`";
  show();
  return editor;
}

function editWords(block) {
  block.classList.add("editing");
  editorOf.get(block).focus();
}

function finishWords(block) {
  block.classList.remove("editing");
  block.querySelector(".arranging button").focus({ preventScroll: true });
  setWords();
}

function setWords() {
  return whenPythonIsFree(() => {
    const blocks = [...unsetWords];
    const texts = blocks.map((block) => block.dataset.words);
    if (!blocks.length) return;
    return askPython(null, "report.set_words", [texts], ({ htmls }) => {
      blocks.forEach((block, k) => {
        if (block.dataset.words !== texts[k]) return;
        block.querySelector(".set").innerHTML = htmls[k];
        unsetWords.delete(block);
      });
    });
  });
}

// The place of an added block is a name such as "code-k3x9", which no other has.
function makeAdded(place) {
  const block = make("div", { id: place });
  afterBlocks.before(block);
  if (place.startsWith("code-")) {
    block.className = "cell";
    block.append(codeBox(""), make("div", { className: "results" }));
    return register(block, makeCell(block, place).editor);
  }
  block.className = "words";
  block.dataset.words = "";
  block.append(make("div", { className: "set" }));
  return register(block, makeWords(block, place));
}

function register(block, editor) {
  const isWords = block.matches(".words");
  const button = (words, onclick) => make("button", { onclick }, words);
  const bar = make(
    "div",
    { className: "arranging" },
    isWords ? button("Edit", () => editWords(block)) : "",
    button("Add code", () => addAfter(block, "code")),
    button("Add words", () => addAfter(block, "text")),
    button("Up", (event) => moveBlock(block, -1, event.target)),
    button("Down", (event) => moveBlock(block, 1, event.target)),
    button("Delete", () => setDeleted(block, true)),
  );
  const undo = button(`Bring back the deleted ${isWords ? "words" : "code"}`, () =>
    setDeleted(block, false),
  );
  undo.className = "undelete";
  block.append(bar, undo);
  blockOf.set(editor.key, block);
  editorOf.set(block, editor);
  return block;
}

function addAfter(block, kind) {
  const added = makeAdded(`${kind}-${Math.random().toString(36).slice(2)}`);
  block.after(added);
  keepOrder();
  Editor.loadCodeMirror();
  if (kind === "text") editWords(added);
  else editorOf.get(added).focus();
}

function moveBlock(block, step, button) {
  const blocks = allBlocks().filter((other) => !other.matches(".deleted"));
  const neighbour = blocks[blocks.indexOf(block) + step];
  const top = button.getBoundingClientRect().top;
  neighbour?.[step < 0 ? "before" : "after"](block);
  keepOrder();
  button.focus({ preventScroll: true });
  scrollBy(0, button.getBoundingClientRect().top - top); // The button stays under the pointer.
}

function setDeleted(block, isDeleted) {
  block.classList.toggle("deleted", isDeleted);
  keepOrder();
  block.querySelector(isDeleted ? ".undelete" : ".arranging button").focus();
}

function keepOrder() {
  const order = allBlocks().map((block) => [editorOf.get(block).key, block.matches(".deleted")]);
  if (!browserStore.set(ORDER_KEY, JSON.stringify(order))) say("trouble", WORK_NOT_KEPT);
  markOldResults();
}

// A block that the kept order does not know, as after a new build, follows the one built before it.
function followKeptOrder() {
  const ordered = [];
  for (const [key, isDeleted] of JSON.parse(browserStore.get(ORDER_KEY)) ?? []) {
    const added = key.slice(pageSource.length).match(/^ ((code|text)-\w+) $/);
    const block = blockOf.get(key) ?? (added && makeAdded(added[1]));
    block?.classList.toggle("deleted", isDeleted);
    if (block) ordered.push(block);
  }
  [...blockOf.values()].forEach((block, k, built) => {
    if (!ordered.includes(block)) ordered.splice(ordered.indexOf(built[k - 1]) + 1, 0, block);
  });
  afterBlocks.before(...ordered);
  markOldResults();
}

allBlocks().forEach((block, place) =>
  register(block, cellOf.get(block)?.editor ?? makeWords(block, `words-${place}`)),
);
followKeptOrder();
addEventListener("storage", ({ key }) => key === ORDER_KEY && followKeptOrder());
addEventListener("pageshow", ({ persisted }) => persisted && followKeptOrder());
addEventListener("cellsran", setWords);
addEventListener("load", setWords);
