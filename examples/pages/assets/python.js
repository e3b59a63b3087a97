// Start Python at the first Run, give it one job at a time, and say what it is doing.
// Browsers refuse modules in a page that was opened from a folder, so these are plain scripts.

const NO_DOWNLOAD =
  "Python could not be downloaded. There is no network, or what arrived was not the right file. " +
  "Connect, and run again. Reading and sliders work without it.";
const STOPPED = "Stopped. Your code is as you left it.";

const statusBar = document.querySelector("#status");
const statusButton = statusBar.querySelector("button");
let pythonFiles = null; // Kept, so that Python can start again after Stop.
let worker = null;
let currentJob = null;

// The state is "busy", "done" (which fades away), "trouble", or "" to hide the bar.
function say(state, words) {
  statusBar.className = state;
  statusBar.querySelector("p").textContent = words;
  statusButton.textContent = state === "busy" ? "Stop" : "Close";
}

function stopPython() {
  currentJob?.abort();
}

statusButton.onclick = () => (currentJob ? stopPython() : say("", ""));

// Do a job of live/, and call onNews with each thing that it yields. Meanwhile the button that
// asked for it is a Stop button. Gives true if the job ran to its end.
async function askPython(button, job, args, onNews) {
  if (currentJob) {
    if (button.classList.contains("stop")) stopPython();
    return false;
  }
  currentJob = new AbortController();
  const label = button.textContent;
  button.textContent = "Stop";
  button.classList.add("stop");
  document.body.classList.add("busy");
  try {
    if (!worker) await startPython(currentJob.signal);
    say("busy", "Running…");
    await tellWorker({ request: JSON.stringify([job, args]) }, currentJob.signal, onNews);
    say("done", "Done.");
    return true;
  } catch (error) {
    worker?.terminate();
    worker = null;
    if (currentJob.signal.aborted) say("done", STOPPED);
    else say("trouble", error.message);
    return false;
  } finally {
    currentJob = null;
    button.textContent = label;
    button.classList.remove("stop");
    document.body.classList.remove("busy");
  }
}

async function startPython(signal) {
  say("busy", "Starting Python. The first run takes a few seconds…");
  if (typeof RUNTIME === "undefined") await loadScript("assets/runtime.js");
  pythonFiles ??= await readSources(RUNTIME.sources, signal).catch(() => {
    throw new Error(NO_DOWNLOAD);
  });
  signal.throwIfAborted();
  worker = new Worker(RUNTIME.worker, { type: "module" });
  await tellWorker({ files: pythonFiles }, signal);
}

function tellWorker(message, signal, onNews) {
  return new Promise((resolve, reject) => {
    const crash = (cause) =>
      reject(new Error(`Python broke down, and will start afresh at the next run. ${cause}`));
    signal.onabort = () => reject(signal.reason);
    worker.onerror = (event) => crash(event.message ?? "");
    worker.onmessage = ({ data }) => {
      if (data.news) onNews(JSON.parse(data.news));
      else if (data.done) resolve();
      else crash(data.crash.trim().split("\n").pop());
    };
    worker.postMessage(message);
  });
}
