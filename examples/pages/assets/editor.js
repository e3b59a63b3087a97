// A box of code becomes an editor, whose text the browser keeps. It is a plain box until CodeMirror
// has loaded, and stays one if that cannot be had. A page uses only this much:
//
//   editor = new Editor(box, { label, key, onChange })
//   editor.code                       to read or to set
//   editor.original, .isEdited        the code that came with the page, and whether it has changed
//   editor.isKept                     false if the browser has failed to store an edit
//   editor.addButton(label, onclick, kind)    Shift+Enter presses the one whose kind is "main"
//   editor.addResetButton(afterwards) Reset, which turns into Undo reset, even after a reload
//   editor.goToLine(n), .markLine(n)  counted from 1 within the box
//   Editor.clearAll()                 forget all that is stored for this page's boxes, for good

// The exercises' boxes make one file, so their line numbers run on. mine.js adds these lines.
const LINES_BETWEEN_BOXES = 3;

// A see-through textarea, laid over the code as it is shown. The browser handles every key.
class PlainBox {
  constructor(pre, { label, onChange }) {
    this.shown = pre.querySelector("code");
    this.coloured = { code: pre.textContent, parts: [...this.shown.childNodes] };
    this.first = 1;
    this.numbers = make("div", { className: "line-numbers", ariaHidden: "true" });
    this.area = make("textarea", { ariaLabel: label, spellcheck: false, wrap: "off" });
    for (const help of ["autocapitalize", "autocomplete", "autocorrect"])
      this.area.setAttribute(help, "off");
    this.area.oninput = () => (this.paint(), onChange());
    pre.removeAttribute("tabindex");
    pre.ariaHidden = "true";
    const sheet = make("div", { className: "sheet" }, pre, this.area);
    this.element = make("div", { className: "plain", tabIndex: -1 }, this.numbers, sheet);
  }

  get code() {
    return this.area.value;
  }

  set code(code) {
    this.area.value = code;
    this.paint();
  }

  paint() {
    const parts = this.code === this.coloured.code ? this.coloured.parts : [this.code];
    this.shown.replaceChildren(...parts, "\n");
    const numbers = this.code.split("\n").map((_, k) => make("span", {}, this.first + k));
    this.numbers.replaceChildren(...numbers);
    this.area.scrollTo(0, 0);
  }

  numberFrom(first) {
    this.first = first;
    this.paint();
  }

  select(start, end) {
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(start, end);
  }

  markLine(number) {
    this.paint();
    if (number !== null) this.numbers.children[number - 1].className = "marked";
  }

  scrollToLine(number) {
    this.numbers.children[number - 1].scrollIntoView({ block: "nearest" });
  }
}

class Editor {
  static all = new Set();
  static codeMirror = null;
  static loading = null;

  // The browser keeps what is typed under `key`, if there is one. onChange follows each edit.
  constructor(box, { label, key, onChange, isProse = false }) {
    const pre = box.querySelector("pre");
    this.key = key;
    this.onChange = onChange;
    this.original = pre.textContent;
    this.firstLine = 1;
    this.settings = {
      label,
      isProse,
      onChange: () => this.isSetting || this.changed(),
      onRun: () => this.tools.querySelector(".main")?.click(),
    };
    this.box = new PlainBox(pre, this.settings);
    this.tools = make(
      "div",
      { className: "tools" },
      make("span", { className: "keys" }, EDITOR_KEYS),
    );
    box.append(this.box.element, this.tools);
    this.box.element.addEventListener("click", Editor.loadCodeMirror);
    this.box.element.addEventListener("input", Editor.loadCodeMirror, { once: true });
    Editor.all.add(this);
    this.load();
    if (Editor.codeMirror) this.upgrade();
  }

  // If the download fails, the next click in a box tries again.
  static loadCodeMirror() {
    Editor.loading ??= importCodeMirror().then(
      (codeMirror) => {
        Editor.codeMirror = codeMirror;
        for (const editor of Editor.all) editor.upgrade();
      },
      () => (Editor.loading = null),
    );
  }

  static clearAll() {
    for (const editor of Editor.all) {
      editor.keepDiscarded(null);
      editor.code = editor.original;
      if (Editor.codeMirror) editor.upgrade(); // A new box has no history for Ctrl+Z to bring back.
    }
  }

  static numberAll() {
    if (!document.body.matches(".exercises")) return;
    let line = 2;
    for (const editor of Editor.all) {
      if (editor.firstLine !== line) editor.box.numberFrom(line);
      editor.firstLine = line;
      line += editor.code.split("\n").length + LINES_BETWEEN_BOXES;
    }
  }

  // Someone may be typing already, so the cursor comes along.
  upgrade() {
    const old = this.box;
    const hasFocus = old.area === document.activeElement;
    const marked = [...(old.numbers?.children ?? [])].findIndex((line) => line.matches(".marked"));
    this.box = new CodeMirrorBox(Editor.codeMirror, old.code, this.settings);
    const cursor = hasFocus && [old.area.selectionStart, old.area.selectionEnd];
    old.element.replaceWith(this.box.element);
    old.view?.destroy();
    if (this.firstLine !== 1) this.box.numberFrom(this.firstLine);
    if (marked >= 0) this.box.markLine(marked + 1);
    if (cursor) this.box.select(...cursor);
  }

  get code() {
    return this.box.code;
  }

  set code(code) {
    this.show(code);
    this.changed();
  }

  get isEdited() {
    return this.code !== this.original;
  }

  addButton(label, onclick, kind = "") {
    const button = make("button", { className: `button ${kind}` }, label);
    button.onclick = () => onclick(button);
    this.tools.querySelector(".keys").before(button);
    return button;
  }

  // What Reset throws away is kept until the next Reset. A double click must not undo it.
  addResetButton(afterwards = () => {}) {
    this.resetButton = this.addButton("Reset", () => {}, "reset");
    this.resetButton.onclick = (event) => {
      if (event.detail > 1) return;
      if (this.isEdited) {
        this.keepDiscarded(this.code);
        this.code = this.original;
      } else if (this.discarded !== null) this.code = this.discarded;
      afterwards();
    };
    this.showState();
  }

  keepDiscarded(code) {
    this.discarded = code;
    this.store(`reset ${this.key}`, code);
  }

  store(key, text) {
    return !this.key || browserStore.set(key, text);
  }

  load() {
    this.isKept = true;
    this.discarded = this.key ? browserStore.get(`reset ${this.key}`) : null;
    this.show((this.key ? browserStore.get(this.key) : null) ?? this.original);
    this.showState();
  }

  catchUp() {
    const before = this.code;
    this.load();
    if (this.code !== before) this.onChange();
  }

  show(code) {
    this.isSetting = true;
    if (code !== this.code || this.box.area) this.box.code = code;
    this.isSetting = false;
  }

  changed() {
    this.isKept = this.store(this.key, this.isEdited ? this.code : null);
    this.showState();
    this.onChange();
  }

  showState() {
    const canUndo = !this.isEdited && this.discarded !== null;
    this.tools.classList.toggle("edited", this.isEdited);
    this.resetButton?.classList.toggle("undo", canUndo);
    this.resetButton?.replaceChildren(canUndo ? "Undo reset" : "Reset");
    queueMicrotask(Editor.numberAll); // CodeMirror allows no change while it reports one.
  }

  focus() {
    this.box.select(this.code.length, this.code.length);
  }

  unmark() {
    this.box.markLine(null);
  }

  // The mark lasts until the next edit.
  markLine(number) {
    const line = Math.min(number, this.code.split("\n").length);
    this.box.markLine(line);
    return line;
  }

  // Mark a line, bring it into view, and put the cursor at its end.
  goToLine(number) {
    Editor.loadCodeMirror();
    const line = this.markLine(number);
    const end = this.code.split("\n").slice(0, line).join("\n").length;
    this.box.select(end, end);
    this.box.scrollToLine(line);
  }
}

// Another tab's edit shows here too, so that neither tab can overwrite the other's work.
addEventListener("storage", ({ key }) => {
  for (const editor of Editor.all)
    if (editor.key && [editor.key, `reset ${editor.key}`].includes(key)) editor.catchUp();
});
addEventListener("pageshow", ({ persisted }) => {
  for (const editor of Editor.all) if (persisted && editor.key && editor.isKept) editor.catchUp();
});
addEventListener("beforeunload", (event) => {
  if ([...Editor.all].some((editor) => !editor.isKept)) event.preventDefault();
});

// A browser has one history for all of a page's boxes. Undo must not reach one that is out of sight.
let focusedAtLastKey = null;
addEventListener("keydown", () => (focusedAtLastKey = document.activeElement), true);
addEventListener("focusin", ({ target }) => (focusedAtLastKey = target), true);
addEventListener(
  "beforeinput",
  (event) => {
    if (!event.inputType.startsWith("history") || event.target === focusedAtLastKey) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

// Reading asks nothing of the network, so an editor that must be downloaded waits to be needed.
if (Object.values(EDITOR_SOURCES).every((source) => source.packed)) Editor.loadCodeMirror();
