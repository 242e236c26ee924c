"""A large file costs little memory, whatever is in it."""

import json
import subprocess
import sys

import pytest

from client.files import archive
from tests.client.test_commands import PUZZLE
from tests.support.players import ROOT

# A child's peak starts from its parent's size, so a small process stands between.
MEASURE = """
import resource, subprocess, sys
status = subprocess.run(sys.argv[1:]).returncode
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(status, peak * (1 if sys.platform == "darwin" else 1024))
"""


def record_with(key):
    return json.dumps(PUZZLE | {"moves": [[2, "pass"]], key: ["JUNK"]})


@pytest.mark.parametrize(
    ("frame", "junk", "megabytes", "encoding"),
    [
        ('["JUNK"]', "[],", 48, "utf-8"),
        ('["JUNK"]', "[],", 24, "utf-16"),
        ('["JUNK"]', "[", 48, "utf-8"),
        (record_with("unknown"), "[],", 48, "utf-8"),
        (record_with("moves"), '[0,"ab"],', 48, "utf-8"),
        (record_with("players"), '"\U0001f0cf",', 48, "utf-8"),
        (record_with("players"), '"",', 7.9, "utf-8"),
        (record_with("shuffles"), "[],", 48, "utf-8"),
        (record_with("shuffles"), "[],", 7.9, "utf-8"),
    ],
    ids=lambda value: str(value)[-22:],
)
def test_junk_is_refused_in_under_300_mb(tmp_path, frame, junk, megabytes, encoding):
    filling = junk * int(megabytes * 1e6 / len(junk.encode()))
    (path := tmp_path / "junk.json").write_text(frame.replace('"JUNK"', filling[:-1]), encoding)
    command = [sys.executable, "-c", MEASURE, sys.executable, ROOT / "cheat.py", "replay", path]
    done = subprocess.run(command, capture_output=True, text=True)
    path.unlink()
    status, peak = map(int, done.stdout.split())
    assert (status, done.stderr.count("\n")) == (1, 1)
    assert peak < 300_000_000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_large_record_opens_however_it_was_saved(tmp_path, encoding):
    moves, names = [[0, "flip"]] * 100_000, ["Юля", "\U0001fa77"]
    record = PUZZLE | {"players": names, "moves": moves, "note": "x" * 4_000_000}
    path = tmp_path / "large.json"
    path.write_text(json.dumps(record, indent=4, ensure_ascii=False), encoding, newline="\r\n")
    loaded = archive.load_record(path)
    assert (loaded.players, loaded.moves) == (names, [(0, "flip")] * 100_000)
