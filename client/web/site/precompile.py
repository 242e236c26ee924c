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
ALSO_USED = (
    *("datetime", "decimal", "gettext", "hashlib", "hmac", "secrets", "urllib.parse", "uuid"),
    *("encodings.ascii", "encodings.cp437", "encodings.idna", "encodings.latin_1"),
    *("encodings.punycode", "encodings.unicode_escape", "encodings.utf_8_sig"),
)
"""Beyond what Pyodide itself imports. Bytecode is larger than source, so the rest stays so."""
NEVER_USED = (
    *("encodings/", "email/", "html/", "http/", "urllib/", "wsgiref/", "xml", "mailbox"),
    *("ftplib", "imaplib", "poplib", "smtplib", "socketserver", "multiprocessing/", "ctypes/"),
    *("unittest/", "doctest", "pydoc", "pdb", "bdb", "pstats", "profile", "_pyrepl/", "logging/"),
    *("argparse", "optparse", "configparser", "pickletools", "plistlib", "tarfile"),
)
"""Of the largest parts that a card game has no use for, only what is imported above is kept."""


def main() -> None:
    for name in ALSO_USED:
        import_module(name)
    library = next(path for path in sys.path if path.endswith(".zip"))
    used = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with zipfile.ZipFile(library) as source, zipfile.ZipFile(COMPILED, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if f"{library}/{name}" in used:
                code = marshal.dumps(compile(content, name, "exec", optimize=2))
                name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + code
            elif name.startswith(NEVER_USED):
                continue
            target.writestr(name, content)  # The whole compresses better than each part would.


if __name__ == "__main__":
    main()
