// Compiling our Python takes a third of a start, so what Python compiles is kept in IndexedDB.

const FOLDER = "/cheat-bytecode";
/** Python trusts bytecode while its source has the same date. So each version gets its own date. */
const USE_FOLDER = `
import os, pathlib, sys, zlib
date = zlib.crc32(version.encode()) // 2
for source in pathlib.Path().rglob("*.py"):
    os.utime(source, (date, date))
sys.pycache_prefix, sys.dont_write_bytecode = "${FOLDER}", False
`;

/**
 * If the browser stores nothing, Python only compiles afresh.
 * @param {Awaited<ReturnType<typeof import("../pyodide/pyodide.mjs").loadPyodide>>} python
 */
export async function keepBytecode(python) {
  const { FS } = python;
  FS.mkdir(FOLDER);
  FS.mount(FS.filesystems.IDBFS, { autoPersist: true }, FOLDER);
  await new Promise((read) => FS.syncfs(true, read));
  python.runPython(USE_FOLDER, { globals: python.toPy({ version: import.meta.url }) });
}
