import json
import time

from tests.support.database import Client, database  # noqa: F401


def test_a_host_on_firebase_deletes_its_expired_rooms_and_no_others(party, database, monkeypatch):  # noqa: F811
    for service in ("DATABASE", "AUTH"):
        monkeypatch.setenv(f"FIREBASE_{service}_EMULATOR_HOST", f"127.0.0.1:{database.port}")
    project = ("--database", "https://cards.firebaseio.com", "--api-key", "AIzaKey_1")
    assert party.run("firebase", "setup", *project).wait() == 0
    owner, notes = Client.owner(database.port), party.folder / "home" / "hosted"

    def host(room):
        party.seat("host", room, "Ann", home="home").expect("room")
        return set(owner.get("rooms", shallow="true").value)

    (old,) = host("monday")
    two = host("tuesday")
    note, created = notes / f"{old}.json", time.time() - 182 * 24 * 3600
    note.write_text(json.dumps(json.loads(note.read_text()) | {"created": created, "visited": 0}))
    owner.put(f"rooms/{old}/meta/created", int(created * 1000))
    left = host("friday")
    assert two - left == {old}
    assert {path.stem for path in notes.iterdir()} == left
