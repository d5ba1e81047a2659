// The build copies this module from the npm package.

export { loadPyodide } from "pyodide";
