// Python runs in this worker, apart from the page, so that Stop can end even an endless loop.
// The page hands over every file as bytes, and nothing here uses the network.

let pyodide;
let live; // The package of this folder.

function importBytes(bytes) {
  const code = new TextDecoder().decode(bytes);
  return import(`data:text/javascript,${encodeURIComponent(code)}`);
}

// If WebAssembly will not start, Pyodide only logs that, and waits for ever. So we watch for it.
function webAssemblyFailure() {
  if (typeof WebAssembly === "undefined") throw new Error("WebAssembly is switched off.");
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...parts) => {
      const starting = instantiate(...parts);
      starting.catch(reject);
      return starting;
    };
  });
}

async function start(files) {
  self.fetch = async (address) => {
    const name = String(address).split("/").pop();
    if (!files[name]) throw new TypeError(`This page has no ${name}.`);
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(files[name], { headers: { "Content-Type": type } });
  };
  const { loadPyodide } = await importBytes(files["pyodide.mjs"]);
  const { default: createPyodideModule } = await importBytes(files["pyodide.asm.mjs"]);
  pyodide = await loadPyodide({ indexURL: "file:///pyodide/", createPyodideModule });
  pyodide.unpackArchive(files["project.zip"], "zip", { extractDir: "/course" });
  pyodide.runPython(`
    import os, sys
    os.chdir("/course")
    sys.path[:0] = ["/course", "/course/examples"]
    sys.dont_write_bytecode = True
  `);
  live = pyodide.pyimport("pages.live");
}

self.onmessage = async ({ data }) => {
  try {
    if (data.files) await Promise.race([webAssemblyFailure(), start(data.files)]);
    else if (data.opened) live.receive(pyodide.toPy(data.opened));
    else live.answer(data.request, (news) => postMessage({ news }));
    postMessage({ done: true });
  } catch (error) {
    postMessage({ crash: String(error) });
  }
};
