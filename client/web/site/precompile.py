"""Pyodide compiles its standard library at every start, which takes over half of its time.

So `web setup` has that done once. Only Pyodide's own Python can write its bytecode, so this file is
run there, by Node. It leaves its result at `COMPILED`, in Pyodide's own file system.
"""

import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER

COMPILED = "/tmp/stdlib.zip"
ALSO_USED = ("decimal", "gettext", "hmac", "secrets", "urllib.parse", "uuid")
"""Beyond what Pyodide itself imports. Bytecode is larger than source, so the rest stays so."""
NEVER_USED = ("email/", "http/", "multiprocessing/", "unittest/", "xml", "pydoc", "pdb", "doctest")
"""The largest parts that a card game has no use for are left out."""


def main() -> None:
    for name in ALSO_USED:
        import_module(name)
    library = next(path for path in sys.path if path.endswith(".zip"))
    used = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with zipfile.ZipFile(library) as source, zipfile.ZipFile(COMPILED, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if f"{library}/{name}" in used:
                code = marshal.dumps(compile(content, name, "exec"))
                name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + code
            elif name.startswith(NEVER_USED):
                continue
            target.writestr(name, content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main()
