// The exercises' boxes as one file, mine.py, and that file as boxes again. No line is ever dropped.

// The editor counts these three extra lines too, so that a box shows the file's line numbers.
function asPart(name, code) {
  return `# %% ${name}\n${code}\n\n\n`;
}

// The code on which a box's mark rests: its own, all above it, and any box below that has something
// to share. So a student who works down the page keeps their ticks. `file` holds each box's part.
function restsOn(name, file) {
  const place = Object.keys(file).indexOf(name);
  const sharing = (other) => new RegExp(`^(import |from |class |def (?!${other}\\b)|\\w+ *=)`, "m");
  return Object.entries(file)
    .filter(([other, part], k) => k <= place || sharing(other).test(part))
    .map(([, part]) => part)
    .join("");
}

// Gives a Map from each box's name to its code. A file that this page wrote is cut at its "# %%"
// lines. Any other, such as a copy of starter.py, is cut where each function begins.
function cutIntoBoxes(text, names) {
  const anyName = names.join("|");
  const marker = new RegExp(`^# %% (${anyName})$`);
  const definition = new RegExp(`^def (${anyName})\\(`);
  const lines = text.split(/\r\n?|\n/);
  const hasMarkers = lines.some((line) => marker.test(line));
  const boxes = new Map();
  let current = [];
  boxes.set("imports", current);

  function begin(name) {
    const decorators = [];
    while (current.at(-1)?.startsWith("@")) decorators.unshift(current.pop());
    if (!boxes.has(name)) boxes.set(name, []);
    current = boxes.get(name);
    current.push(...decorators);
  }

  for (const line of lines) {
    if (marker.test(line)) {
      begin(line.match(marker)[1]);
      continue;
    }
    if (!hasMarkers && definition.test(line)) begin(line.match(definition)[1]);
    if (!hasMarkers && line.startsWith("if __name__")) begin("experiments");
    current.push(line);
  }
  return new Map([...boxes].map(([name, part]) => [name, part.join("\n").trimEnd()]));
}

function downloadText(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/x-python" }));
  make("a", { href, download: name }).click();
}

async function readText(file) {
  return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
}
