// Runs a module under Pyodide, as `python -m` would: node python.js PATH MODULE [ARGUMENT...]
// It sees the current folder, under its own name.

import process from "node:process";
import { loadPyodide } from "pyodide";

const [path, ...args] = process.argv.slice(2);
const here = process.cwd();
const pyodide = await loadPyodide({ env: { PYTHONPATH: path, PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.mountNodeFS(here, here);
pyodide.FS.chdir(here);
pyodide.globals.set("arguments", pyodide.toPy(args));
process.exitCode = pyodide.runPython(`
import runpy, sys

sys.path_importer_cache.clear()
sys.argv, status = arguments, 0
try:
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
except SystemExit as leaving:
    status = int(leaving.code or 0)
sys.stdout.flush()
status
`);
