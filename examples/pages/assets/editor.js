// A box of code becomes an editor: a see-through textarea, laid over the coloured code.

const TOKEN = new RegExp(document.body.dataset.tokens, "gs"); // From highlight.py.
const INDENT = "    ";
const KEYS = "Shift+Enter runs. Tab indents; Esc and then Tab moves on.";

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function coloured(code) {
  const parts = [];
  let done = 0;
  for (const token of code.matchAll(TOKEN)) {
    const className = Object.keys(token.groups).find((kind) => token.groups[kind]);
    parts.push(code.slice(done, token.index), make("span", { className }, token[0]));
    done = token.index + token[0].length;
  }
  return [...parts, code.slice(done), "\n"];
}

class Editor {
  // The browser keeps what is typed under `key`. onChange is called after each edit.
  constructor(box, { label, key, onChange }) {
    const pre = box.querySelector("pre");
    this.key = key;
    this.onChange = onChange;
    this.original = pre.textContent;
    this.shown = pre.querySelector("code");
    this.numbers = make("div", { className: "numbers", ariaHidden: "true" });
    this.area = make("textarea", { ariaLabel: label, spellcheck: false, wrap: "off" });
    for (const help of ["autocapitalize", "autocomplete", "autocorrect"])
      this.area.setAttribute(help, "off");
    this.area.setAttribute("aria-description", KEYS);
    this.tools = make("div", { className: "tools" }, make("span", { className: "keys" }, KEYS));
    pre.removeAttribute("tabindex");
    pre.ariaHidden = "true";
    const sheet = make("div", { className: "sheet" }, pre, this.area);
    box.append(make("div", { className: "editor", tabIndex: -1 }, this.numbers, sheet), this.tools);

    this.area.oninput = () => this.changed();
    this.area.onkeydown = (event) => this.press(event);
    // Tab indents only for someone who has clicked or typed here, and not on the way through.
    this.area.onpointerdown = () => (this.isTyping = true);
    this.area.onblur = () => (this.isTyping = false);
    // Another tab's edit shows here too, so that neither tab can overwrite the other's work.
    addEventListener("storage", (event) => event.key === key && this.catchUp());
    addEventListener("pageshow", (event) => event.persisted && this.isKept && this.catchUp());
    addEventListener("beforeunload", (event) => !this.isKept && event.preventDefault());
    this.load();
  }

  get code() {
    return this.area.value;
  }

  set code(code) {
    this.area.value = code;
    this.changed();
  }

  get isEdited() {
    return this.code !== this.original;
  }

  addButton(label, onclick, kind = "") {
    const button = make(
      "button",
      { className: `button ${kind}`, onclick: () => onclick(button) },
      label,
    );
    this.tools.lastChild.before(button);
    return button;
  }

  load() {
    this.isKept = true;
    try {
      this.area.value = localStorage.getItem(this.key) ?? this.original;
    } catch {
      this.area.value = this.original;
    }
    this.paint();
  }

  catchUp() {
    this.load();
    this.onChange();
  }

  changed() {
    try {
      if (this.isEdited) localStorage.setItem(this.key, this.code);
      else localStorage.removeItem(this.key);
      this.isKept = true;
    } catch {
      this.isKept = !this.isEdited; // The browser's storage is full, or is switched off.
    }
    this.paint();
    this.onChange();
  }

  paint() {
    this.shown.replaceChildren(...coloured(this.code));
    this.numbers.replaceChildren(...this.code.split("\n").map(() => make("span")));
    this.tools.classList.toggle("edited", this.isEdited);
    this.area.scrollTo(0, 0);
  }

  // Put the cursor at the end of a line, counted from 1, and mark that line.
  goToLine(number) {
    const end = this.code.split("\n").slice(0, number).join("\n").length;
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(end, end);
    const mark = this.numbers.querySelector(`:nth-child(${number})`) ?? this.numbers.lastChild;
    this.numbers.querySelector(".marked")?.classList.remove("marked");
    mark.classList.add("marked");
    return mark;
  }

  press(event) {
    if (event.isComposing || event.key === "Shift") return;
    const isTab = event.key === "Tab";
    if (event.key === "Escape" || (isTab && !this.isTyping)) {
      this.isTyping = false;
      return;
    }
    this.isTyping = true;
    const isEnter = event.key === "Enter";
    if (isEnter && (event.shiftKey || event.ctrlKey || event.metaKey))
      this.tools.querySelector(".main:not(.stop)")?.click();
    else if (isEnter) this.startLine();
    else if (isTab && event.shiftKey) this.changeLines((lines) => lines.replace(/^ {1,4}/gm, ""));
    else if (isTab && this.selected())
      this.changeLines((lines) => lines.replace(/^(?=.)/gm, INDENT));
    else if (isTab) this.type(INDENT);
    else return;
    event.preventDefault();
  }

  selected() {
    return this.code.slice(this.area.selectionStart, this.area.selectionEnd);
  }

  lineSoFar() {
    return this.code.slice(0, this.area.selectionStart).split("\n").pop();
  }

  // Unlike setting the value, this can be undone.
  type(text) {
    document.execCommand("insertText", false, text);
  }

  startLine() {
    const line = this.lineSoFar();
    const [indent] = line.match(/^ */);
    this.type(`\n${indent}${line.trimEnd().endsWith(":") ? INDENT : ""}`);
  }

  // Rewrite the selected lines from their start. If there was a selection, it stays.
  changeLines(change) {
    const hadSelection = this.selected() !== "";
    const start = this.area.selectionStart - this.lineSoFar().length;
    this.area.selectionStart = start;
    this.type(change(this.selected()));
    if (hadSelection) this.area.selectionStart = start;
  }
}
