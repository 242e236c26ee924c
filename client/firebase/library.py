"""pyrebase, without the libraries that only its file storage and service accounts need.

Cheat uses neither, and importing them would cost every player over 30 MB and a third of a second.
"""

import sys
from types import ModuleType
from typing import Any

_UNUSED = {
    "oauth2client.service_account": "ServiceAccountCredentials",
    "google.cloud": "storage",
    "python_jwt": "generate_jwt",
    "Crypto.PublicKey": "RSA",
}
"""Each module, and the name that pyrebase takes from it."""


def _import_pyrebase() -> Any:
    blanks = {name: ModuleType(name) for name in _UNUSED if name not in sys.modules}
    for name, blank in blanks.items():
        setattr(blank, _UNUSED[name], None)
    sys.modules.update(blanks)
    try:
        import pyrebase

        return pyrebase
    finally:
        for name in blanks:
            del sys.modules[name]


initialize_app = _import_pyrebase().initialize_app
