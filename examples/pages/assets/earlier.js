// Edits that were made to an earlier version of this page. None is lost when a lesson changes.

// Each is kept under "source place code", where the code is that of the cell as it was then.
function earlierEdits() {
  const current = new Set([...Editor.all].map((editor) => editor.key));
  const keys = browserStore.keys().filter((key) => key.startsWith(`${pageSource} `));
  return keys
    .filter((key) => !current.has(key))
    .map((key) => {
      const original = key.slice(pageSource.length).replace(/^ \S+ /, "");
      return { key, original, code: browserStore.get(key) };
    });
}

function mostAlike(original) {
  const wordsOf = (text) => new Set(text.split(/\W+/));
  const words = wordsOf(original);
  const likeness = (editor) => {
    const others = [...wordsOf(editor.original)];
    return others.filter((word) => words.has(word)).length / new Set([...words, ...others]).size;
  };
  return [...Editor.all].reduce((best, other) => (likeness(other) > likeness(best) ? other : best));
}

// If its cell has only moved, an edit moves too. If the cell has changed, the reader decides.
function bringBack({ key, original, code }) {
  const editor = mostAlike(original);

  function use() {
    if (editor.isEdited) editor.keepDiscarded(editor.code);
    editor.code = code;
    if (editor.isKept) forget();
  }

  function forget() {
    browserStore.set(key, null);
    note.remove();
  }

  const note = make(
    "div",
    { className: "earlier" },
    make("p", {}, "This page has changed since you edited it. Here is your code from then."),
    make("pre", { tabIndex: 0 }, make("code", {}, code)),
    make("button", { className: "button", onclick: use }, "Put it in the cell below"),
    " ",
    make("button", { className: "button", onclick: forget }, "Throw it away"),
  );
  if (editor.original === original && !editor.isEdited) use();
  else editor.tools.closest(".cell, .words").before(note);
}

if (Editor.all.size) earlierEdits().forEach(bringBack);
