// The build copies this module from the npm package.

import type { PyodideConfig } from "pyodide";

declare const createPyodideModule: PyodideConfig["createPyodideModule"];
export default createPyodideModule;
