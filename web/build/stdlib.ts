import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide, version } from "pyodide";

const SCRIPT = readFileSync(join(import.meta.dirname, "compile_stdlib.py"), "utf8");
const CACHE = join(import.meta.dirname, "../node_modules/.cache");

/** Pyodide ships its standard library as source, and would spend much of every start in compiling it. */
export async function compiledStdlib(): Promise<Uint8Array> {
  const file = join(CACHE, `stdlib-${version}-${createHash("sha256").update(SCRIPT).digest("hex").slice(0, 10)}.zip`);
  if (!existsSync(file)) {
    // A fixed seed gives the same bytes from every build, so visitors do not download them again.
    const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(`${file}.part`, pyodide.runPython(`${SCRIPT}\ncompiled_stdlib()`).toJs());
    renameSync(`${file}.part`, file);
  }
  return readFileSync(file);
}
