// Pyodide and the editor come as sources: files that are packed in a script, or are to be downloaded.

function loadScript(src) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`This copy of the course lacks ${src}.`));
    document.head.append(make("script", { src, onload, onerror }));
  });
}

// Gives each source's bytes, by its name. The browser refuses a download that has been altered.
async function readSources(sources, signal) {
  const reading = Object.entries(sources).map(async ([name, { packed, download, integrity }]) => {
    const response = packed ? await unzipped(packed) : await fetch(download, { integrity, signal });
    return [name, await response.arrayBuffer()];
  });
  return Object.fromEntries(await Promise.all(reading));
}

async function unzipped(address) {
  const { body } = await fetch(address);
  return new Response(body.pipeThrough(new DecompressionStream("gzip")));
}
