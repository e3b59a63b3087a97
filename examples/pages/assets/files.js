// The files that the reader opens in a page. The browser keeps them, and they are sent nowhere.

const MOST_MEGABYTES = Number(document.body.dataset.mostMegabytes);
const WORK_NOT_KEPT = "This browser is not keeping your work. Download it from Files, above.";

// The browser's database holds each file under [page, name]. Gives the result of what `ask` asks.
async function askDatabase(mode, ask) {
  const opening = indexedDB.open("logreg_scratch");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
  const transaction = opening.result.transaction("files", mode);
  const request = ask(transaction.objectStore("files"));
  opening.result.close(); // This waits for the transaction.
  await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
  return request.result;
}

const readerFiles = {
  all: new Map(), // From each name to { name, bytes, stamp }. No two openings have the same stamp.
  version: 0,

  async load() {
    const ofThisPage = (store) => store.getAll(IDBKeyRange.bound([pageSource], [pageSource, []]));
    for (const file of await askDatabase("readonly", ofThisPage).catch(() => []))
      this.all.set(file.name, file);
    if (this.all.size) this.changed();
  },

  // Gives false if the browser will not keep the file past a reload.
  async add(name, bytes) {
    const file = { name, bytes, stamp: Date.now() };
    this.all.set(name, file);
    this.changed();
    const put = (store) => store.put(file, [pageSource, name]);
    return askDatabase("readwrite", put).then(
      () => true,
      () => this.forget(name).then(() => false), // Or a reload would bring back its last version.
    );
  },

  async remove(name) {
    this.all.delete(name);
    this.changed();
    await this.forget(name);
  },

  async removeAll() {
    await this.ready;
    await Promise.all([...this.all.keys()].map((name) => this.remove(name)));
  },

  forget(name) {
    return askDatabase("readwrite", (store) => store.delete([pageSource, name])).catch(() => {});
  },

  changed() {
    this.version += 1;
    dispatchEvent(new Event("fileschanged"));
  },

  contents() {
    return new Map([...this.all.values()].map(({ name, bytes }) => [name, bytes]));
  },

  stampsFor(code) {
    return [...this.all.values()]
      .filter(({ name }) => code.includes(name))
      .map(({ stamp }) => stamp);
  },
};
readerFiles.ready = readerFiles.load();

// Gives the file's name, or null if it was refused.
async function openReaderFile(file) {
  if (file.size > MOST_MEGABYTES * 1e6) {
    const size = `${Math.ceil(file.size / 1e5) / 10} MB`;
    const advice =
      "Keep fewer rows or columns, or download the script and run it on your computer.";
    say(
      "trouble",
      `${file.name} is ${size}, and a page takes ${MOST_MEGABYTES} MB at most. ${advice}`,
    );
    return null;
  }
  const bytes = await file.arrayBuffer().catch(() => null);
  if (bytes === null) {
    say("trouble", `${file.name} could not be read. Is it a folder, or open in another program?`);
    return null;
  }
  await readerFiles.ready;
  const words = `Opened ${file.name}. Code can read it as ${JSON.stringify(file.name)}.`;
  if (await readerFiles.add(file.name, new Uint8Array(bytes))) say("done", words);
  else say("trouble", `${words} This browser will not keep it, so open it again after a reload.`);
  return file.name;
}

// Call `take` with each file that is chosen in this input.
function whenChosen(input, take) {
  input.onchange = async () => {
    if (input.closest(":popover-open")) input.closest("[popover]").hidePopover();
    for (const file of input.files) await take(file);
    input.value = ""; // So that the same file can be chosen again.
  };
}

// A page may put its own function here. The exercises' page takes no drops.
let takeDroppedFile = openReaderFile;

for (const type of document.body.matches(".exercises") ? [] : ["dragover", "drop"]) {
  const handle = async (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault(); // The browser would leave the page, and the editor would paste the file.
    event.stopPropagation();
    if (type === "drop")
      for (const file of [...event.dataTransfer.files]) await takeDroppedFile(file);
  };
  addEventListener(type, handle, true);
}

function listReaderFiles() {
  const items = [...readerFiles.all.keys()].map((name) => {
    const remove = make("button", { onclick: () => readerFiles.remove(name) }, "Remove");
    remove.ariaLabel = `Remove ${name}`;
    return make("li", {}, make("code", {}, name), " ", remove);
  });
  document.querySelector("#opened-files").replaceChildren(...items);
}

whenChosen(document.querySelector("#reader-file"), openReaderFile);
addEventListener("fileschanged", listReaderFiles);
addEventListener("click", ({ target }) => {
  if (target.matches(".open-file")) document.querySelector("#reader-file").click();
});
