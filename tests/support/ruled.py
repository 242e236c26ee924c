"""A Firebase project's database, played by the embedded one under whichever rules were uploaded."""

import json

from client.lan.database import EmbeddedDatabase
from tests.support.database import Client

LOCKED = json.dumps({"rules": {".read": False, ".write": False}})


class RuledDatabase:
    """New rules restart it, on the same file and port."""

    def __init__(self, path):
        self._path, self._server, self.port = path, None, 0
        self.publish(LOCKED)

    def publish(self, rules):
        self.close()
        self.rules = rules
        self._server = EmbeddedDatabase(
            self._path, port=self.port, admin=True, rules=json.loads(rules)
        )
        self._server.start()
        self.port = self._server.port

    @property
    def owner(self):
        return Client.owner(self.port)

    def accepts(self, host_key):
        user = Client(self.port).sign_up()
        return user.put(f"hosts/{user.uid}", host_key).status == 200

    def close(self):
        if self._server:
            self._server.stop()
