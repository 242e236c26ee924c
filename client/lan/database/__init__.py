"""A small Firebase Realtime Database for one party, served from the host's own process.

It knows nothing of cards. Who may do what comes from `client.access`, as it does for a Firebase
project.
"""

from client.lan.database.limits import Limits
from client.lan.database.server import EmbeddedDatabase

__all__ = ["EmbeddedDatabase", "Limits"]
