// Python runs in this worker, apart from the page, so that Stop can end even an endless loop.
// The page hands over every file as bytes, and nothing here uses the network.

let answer;

function importBytes(bytes) {
  const code = new TextDecoder().decode(bytes);
  return import(`data:text/javascript,${encodeURIComponent(code)}`);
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
  const pyodide = await loadPyodide({ indexURL: "file:///pyodide/", createPyodideModule });
  pyodide.unpackArchive(files["project.zip"], "zip", { extractDir: "/course" });
  pyodide.runPython(`
    import os, sys
    os.chdir("/course")
    sys.path[:0] = ["/course", "/course/examples"]
    sys.dont_write_bytecode = True
  `);
  answer = pyodide.pyimport("pages.live").answer;
}

self.onmessage = async ({ data }) => {
  try {
    if (data.files) await start(data.files);
    else answer(data.request, (news) => postMessage({ news }));
    postMessage({ done: true });
  } catch (error) {
    postMessage({ crash: String(error) });
  }
};
