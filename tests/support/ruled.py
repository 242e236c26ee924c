"""A Firebase project's database, played by the embedded one under whichever rules were uploaded."""

import json

from client.lan.database import EmbeddedDatabase
from tests.support.database import Client

LOCKED = {"rules": {".read": False, ".write": False}}


class RuledDatabase(EmbeddedDatabase):
    def __init__(self, path):
        super().__init__(path, admin=True, rules=LOCKED)
        self.rules = json.dumps(LOCKED)

    def publish(self, rules):
        self.rules = rules
        self.enforce(json.loads(rules))

    @property
    def owner(self):
        return Client.owner(self.port)

    def accepts(self, host_key):
        user = Client(self.port).sign_up()
        return user.put(f"hosts/{user.uid}", host_key).status == 200
