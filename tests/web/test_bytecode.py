"""The bytecode that a browser keeps. The worker's lines for it are run here, by CPython."""

import subprocess
import sys

from client.web.site.files import PAGE


def test_bytecode_serves_its_own_version_and_no_other(tmp_path):
    script = (PAGE / "worker" / "bytecode.js").read_text()
    lines = script.split("`")[1].replace("${FOLDER}", str(tmp_path / "kept"))

    def start(version, number):
        (tmp_path / "game.py").write_text(f"print({number})")
        program = f"version = {version!r}{lines}import game"
        return int(subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path))

    assert [start("old", 1), start("old", 2), start("new", 3)] == [1, 1, 3]
