#!/usr/bin/env python3
"""Cheat, a terminal card room. Run `python3 cheat.py --help`."""

import os
import sys
from pathlib import Path

if __name__ == "__main__":
    # `make run` installs the libraries in .venv, whose Python takes over from any other.
    python = Path(__file__).resolve().with_name(".venv") / "bin" / "python"
    elsewhere = Path(sys.executable).parent.resolve() != python.parent.resolve()
    if elsewhere and os.access(python, os.X_OK):
        os.execv(python, [str(python), *sys.argv])
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Cheat needs Python 3.11 or later.")
    try:
        from client.cli import main

        sys.exit(main())
    except ModuleNotFoundError as missing:
        sys.exit(f"Cheat needs {missing.name}. Run make run, or see README.md.")
    except KeyboardInterrupt:
        sys.exit(130)
