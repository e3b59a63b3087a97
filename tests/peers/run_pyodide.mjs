// node run_pyodide.mjs PYODIDE PROJECT PROGRAM: run the Python in PROGRAM from the project's folder.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, project, program] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.FS.mkdir("/project");
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: project }, "/project");
pyodide.FS.chdir("/project");
pyodide.setStderr({ raw: (byte) => process.stderr.write(Uint8Array.of(byte)), isatty: true });
try {
  pyodide.runPython("import sys; sys.dont_write_bytecode = True");
  pyodide.runPython(program);
} catch (error) {
  console.error(error.message); // Node would show a line of Pyodide's own minified source.
  process.exitCode = 1;
}
