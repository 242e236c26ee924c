#!/usr/bin/env python3
"""Cheat, a terminal card room. Run `python3 cheat.py --help`."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Cheat needs Python 3.11 or later.")
    try:
        from client.cli import main

        sys.exit(main())
    except ModuleNotFoundError as missing:
        sys.exit(f"Cheat needs {missing.name}. Run: make run  (or pip install -r requirements.txt)")
    except KeyboardInterrupt:
        sys.exit(130)
