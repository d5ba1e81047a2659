// The build writes `release.js`.

import type { Catalogue } from "../types.js";

/** It changes whenever any file does, and names the folder that holds them. */
export const release: string;
export const packBytes: number;
export const catalogue: Catalogue;
