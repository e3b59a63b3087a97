// Load CodeMirror, and set it up for Python. editor.js is the only script that uses this one.

const EDITOR_KEYS = "Shift+Enter runs. Tab indents; Esc and then Tab moves on.";
const ONE_INDENT = "    ";
const UNTIL_A_KEY = 1e12; // In milliseconds. CodeMirror's Tab moves on until then, or another key.

// Gives all the modules' exports together. They import one another by name, hence the import map.
async function importCodeMirror() {
  const imports = {};
  for (const [name, bytes] of Object.entries(await readSources(EDITOR_SOURCES)))
    imports[name] = URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
  document.head.append(make("script", { type: "importmap" }, JSON.stringify({ imports })));
  const names = ["state", "view", "commands", "language", "lang-python"];
  const modules = [...names.map((name) => `@codemirror/${name}`), "@lezer/highlight"];
  return Object.assign({}, ...(await Promise.all(modules.map((name) => import(name)))));
}

// It offers what a PlainBox does.
class CodeMirrorBox {
  constructor(cm, code, { label, isProse, onChange, onRun }) {
    this.cm = cm;
    this.numbering = new cm.Compartment();
    this.marking = new cm.Compartment();
    const keys = [
      ...["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run: () => (onRun(), true) })),
      { key: "Escape", run: (view) => view.setTabFocusMode(UNTIL_A_KEY) },
      cm.indentWithTab,
      ...cm.defaultKeymap,
      ...cm.historyKeymap,
    ];
    const extensions = [
      isProse ? cm.EditorView.lineWrapping : cm.python(),
      cm.syntaxHighlighting(pythonColours(cm)),
      cm.indentUnit.of(ONE_INDENT),
      cm.indentOnInput(),
      cm.highlightSpecialChars(),
      cm.history(),
      cm.keymap.of(keys),
      this.numbering.of(cm.lineNumbers()),
      this.marking.of([]),
      cm.EditorView.clipboardInputFilter.of(fitPaste),
      cm.EditorView.contentAttributes.of({ "aria-label": label, "aria-description": EDITOR_KEYS }),
      cm.EditorView.updateListener.of((update) => update.docChanged && onChange()),
      cm.EditorState.transactionExtender.of(({ docChanged }) =>
        docChanged ? { effects: this.marking.reconfigure([]) } : null,
      ),
      // Tab indents only for someone who has clicked or typed here, and not on the way through.
      cm.EditorView.domEventObservers({
        blur: (_, view) => view.setTabFocusMode(UNTIL_A_KEY),
        pointerdown: (_, view) => view.setTabFocusMode(false),
      }),
    ];
    this.view = new cm.EditorView({ doc: code, extensions });
    this.view.setTabFocusMode(UNTIL_A_KEY);
    this.element = this.view.dom;
  }

  get code() {
    return this.view.state.doc.toString();
  }

  // One Ctrl+Z takes this back.
  set code(code) {
    const changes = { from: 0, to: this.view.state.doc.length, insert: code };
    this.view.dispatch({ changes, annotations: this.cm.isolateHistory.of("full") });
  }

  numberFrom(first) {
    const numbers = this.cm.lineNumbers({ formatNumber: (line) => String(line + first - 1) });
    this.view.dispatch({ effects: this.numbering.reconfigure(numbers) });
  }

  select(anchor, head) {
    this.view.focus();
    this.view.dispatch({ selection: { anchor, head } });
  }

  markLine(number) {
    if (number === null) return this.view.dispatch({ effects: this.marking.reconfigure([]) });
    const { Decoration, EditorView } = this.cm;
    const { from } = this.view.state.doc.line(number);
    const mark = Decoration.set(Decoration.line({ class: "marked" }).range(from));
    this.view.dispatch({ effects: this.marking.reconfigure(EditorView.decorations.of(mark)) });
  }

  scrollToLine(number) {
    const { from } = this.view.state.doc.line(number);
    this.view.dispatch({ effects: this.cm.EditorView.scrollIntoView(from, { yMargin: 80 }) });
  }
}

// The same kinds as highlight.py marks.
function pythonColours({ HighlightStyle, tags }) {
  return HighlightStyle.define([
    { tag: tags.comment, class: "comment" },
    { tag: [tags.string, tags.escape], class: "string" },
    { tag: [tags.keyword, tags.bool, tags.null], class: "keyword" },
    { tag: tags.number, class: "number" },
    { tag: tags.function(tags.definition(tags.variableName)), class: "defined" },
    { tag: tags.definition(tags.className), class: "defined" },
  ]);
}

// Pasted lines are indented with spaces. Pasted into an indentation, they all move to that depth.
function fitPaste(text, state) {
  const lines = text
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/^[ \t]+/, (indent) => indent.replaceAll("\t", ONE_INDENT)));
  const { from } = state.selection.main;
  const before = state.sliceDoc(state.doc.lineAt(from).from, from);
  if (!/^ +$/.test(before)) return lines.join("\n");
  const depth = depthOfCopy(lines.filter((line) => line.trim()));
  const moved = lines.map((line) => line.replace(new RegExp(`^ {0,${depth}}`), ""));
  return moved.map((line, k) => (k > 0 && line ? before + line : line)).join("\n");
}

// How far in the lines were. A copy often starts after the first line's indentation.
function depthOfCopy(lines) {
  const depths = lines.map((line) => line.search(/[^ ]/));
  if (depths[0] === 0 && lines.length > 1) {
    const opensBlock = /:\s*(#.*)?$/.test(lines[0]);
    depths[0] = Math.max(0, depths[1] - (opensBlock ? ONE_INDENT.length : 0));
  }
  return lines.length ? Math.min(...depths) : 0;
}
