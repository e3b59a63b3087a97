// Start Python at the first Run, give it one job at a time, and say what it is doing.

const NO_DOWNLOAD =
  "Python could not be downloaded. There is no network, or what arrived was not the right file. " +
  "Connect, and run again. Reading and sliders work without it.";
const CANNOT_START =
  "Python cannot start in this browser. It needs a recent Chrome, Edge, Firefox or Safari, with " +
  "WebAssembly switched on. Reading and sliders work without it.";
const FORBIDDEN =
  "Python cannot start, because this site's content policy forbids it. Download the course's " +
  "folder, and open index.html from your own disk.";
const TICK = 200; // Milliseconds between looks at a job that is under way.

let pythonFiles = null; // Kept, so that Python can start again after Stop.
let worker = null;
let currentJob = null;
let isForbidden = false;

// One piece of work for Python, and what it has printed and shown so far.
class Job extends AbortController {
  constructor(button) {
    super();
    this.isAskedFor = button !== null; // Some jobs are the page's own idea.
    // Stop is a button of its own, so that a double click on Run does not reach it.
    this.stopButton = make("button", { className: "button stop", onclick: stopPython }, "Stop");
    this.over = new Promise((resolve) => (this.markOver = resolve));
    this.turnTo("", button, button?.closest(".box")?.querySelector(".results"));
  }

  // The job has reached some code with this name, Run button and place for results. Any may be absent.
  turnTo(name, button, results) {
    Object.assign(this, { name, results, task: "", output: [], hasNews: false });
    this.start = performance.now();
    const tools = button?.closest(".tools");
    if (tools) tools.querySelector(".keys").before(this.stopButton);
    else this.stopButton.remove();
  }

  hear({ live, text }) {
    if (live === "task") return void (this.task = text);
    const last = this.output.at(-1);
    if (live === "printed" && last?.live === "printed") last.text += text;
    else this.output.push({ live, text });
    this.hasNews = true;
  }

  // A quick cell is over before it shows anything here, so its results do not flicker.
  tick() {
    const elapsed = performance.now() - this.start;
    const words = `Running${this.name && ` ${this.name}`}…${this.task && ` ${this.task}`}`;
    const isNew = statusBar.querySelector("p").textContent !== words;
    if (isNew && !statusBar.matches(".trouble")) say("busy", words); // Trouble stays until it is read.
    showSeconds(elapsed < 2000 ? "" : `${Math.floor(elapsed / 1000)} s`);
    if (this.hasNews && elapsed > TICK) this.showOutput();
  }

  showOutput(...after) {
    const parts = this.output.map(({ live, text }) => {
      if (live === "shown") return make("div", { innerHTML: text });
      const printed = make("samp", {}, text.trimEnd());
      return text.trim() ? make("pre", { className: "output", tabIndex: 0 }, printed) : "";
    });
    this.results?.replaceChildren(...parts, ...after);
    this.results?.classList.remove("old");
    this.results?.dispatchEvent(new Event("unfinished"));
    this.hasNews = false;
  }
}

function stopPython() {
  currentJob?.abort();
}

statusButton.onclick = () => (statusBar.matches(".busy") ? stopPython() : say("", ""));
addEventListener("securitypolicyviolation", ({ disposition, effectiveDirective }) => {
  isForbidden ||=
    disposition === "enforce" && /^(script|worker|connect)-src/.test(effectiveDirective);
});

// Do a job of live/, and call onNews with each thing that it yields. `button` asked for it. Gives
// true if the job ran to its end, and false if it was stopped, or if Python was busy or broke down.
async function askPython(button, name, args, onNews) {
  while (button && currentJob && !currentJob.isAskedFor) await currentJob.over;
  if (currentJob) return false;
  const job = (currentJob = new Job(button));
  let clock = null;
  document.body.classList.add("busy");
  try {
    if (!worker) await startPython(job.signal);
    await handOverFiles(job.signal);
    job.start = performance.now();
    say("busy", "Running…");
    clock = setInterval(() => job.tick(), TICK);
    await tellWorker({ request: JSON.stringify([name, args]) }, job.signal, (news) =>
      news.live ? job.hear(news) : onNews(news),
    );
    say("done", "Done.");
    return true;
  } catch (error) {
    worker?.terminate();
    worker = null;
    if (clock && (job.name || job.output.length))
      job.showOutput(make("pre", { className: "output notice" }, "Stopped before its end."));
    if (!job.signal.aborted) say("trouble", error.message);
    else say("done", `Stopped${job.name && ` in ${job.name}`}. Your code is as you left it.`);
    return false;
  } finally {
    clearInterval(clock);
    if (job.stopButton === document.activeElement) button?.focus({ preventScroll: true });
    job.stopButton.remove();
    currentJob = null;
    document.body.classList.remove("busy");
    job.markOver();
  }
}

// For a job that no button asked for, and which must therefore wait its turn.
async function whenPythonIsFree(ask) {
  while (currentJob) await currentJob.over;
  return ask();
}

async function startPython(signal) {
  say("busy", "Starting Python. The first run takes a few seconds…");
  let cause = "";
  try {
    if (typeof RUNTIME === "undefined") {
      cause = "This copy of the course lacks assets/runtime.js, so it cannot run code.";
      await loadScript("assets/runtime.js");
    }
    cause = Object.values(RUNTIME.sources).some((source) => source.download) ? NO_DOWNLOAD : "";
    pythonFiles ??= await readSources(RUNTIME.sources, signal);
    cause = "";
    signal.throwIfAborted();
    worker = new Worker(RUNTIME.worker, { type: "module" });
    await tellWorker({ files: pythonFiles }, signal);
  } catch (error) {
    await new Promise((resolve) => setTimeout(resolve, TICK)); // Word of a policy comes late.
    if (isForbidden || /Content.Security.Policy|\bCSP\b/.test(error.cause)) cause = FORBIDDEN;
    throw new Error(cause || `${CANNOT_START} ${error.cause ?? error.message}`);
  }
}

// Python gets the reader's files when it is new, and again whenever they have changed.
async function handOverFiles(signal) {
  await readerFiles.ready;
  if (worker.filesVersion === readerFiles.version) return;
  worker.filesVersion = readerFiles.version;
  await tellWorker({ opened: readerFiles.contents() }, signal);
}

function tellWorker(message, signal, onNews) {
  return new Promise((resolve, reject) => {
    const crash = (cause) => {
      const words = `Python broke down, and will start afresh at the next run. ${cause}`;
      reject(new Error(words, { cause }));
    };
    signal.throwIfAborted();
    signal.onabort = () => reject(signal.reason);
    worker.onerror = (event) => crash(event.message ?? "");
    worker.onmessage = ({ data }) => {
      if (signal.aborted) return;
      if (data.news) onNews(JSON.parse(data.news));
      else if (data.done) resolve();
      else crash(data.crash.trim().split("\n").pop());
    };
    worker.postMessage(message);
  });
}
