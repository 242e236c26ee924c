"""Check that the libraries install without a compiler, on each kind of machine and each Python.

Left to itself, pip takes the newest version of a library even if that has no wheel. So a machine
fails here if wheels alone give it older versions than Linux on x86-64 gets from the same list.
"""

import subprocess
import sys
import tempfile
from functools import cache
from itertools import product
from pathlib import Path

from packaging.requirements import Requirement

REQUIREMENTS = Path(__file__).parents[1] / "requirements.txt"
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
MACHINES = (("linux", "x86_64"), ("linux", "aarch64"), ("darwin", "x86_64"), ("darwin", "arm64"))
TAGS = {
    "linux": ("manylinux2014", "manylinux_2_26", "manylinux_2_28"),
    "darwin": ("macosx_13_0",),
}


def requirements(system: str, processor: str) -> tuple[str, ...]:
    """pip would judge the markers by this machine, whatever platform it is told to fetch for."""
    lines = (line.partition("#")[0] for line in REQUIREMENTS.read_text().splitlines())
    machine = {"sys_platform": system, "platform_machine": processor}
    return tuple(
        f"{each.name}{each.specifier}"
        for each in map(Requirement, filter(None, lines))
        if not each.marker or each.marker.evaluate(machine)
    )


@cache
def wheels(wanted: tuple[str, ...], python: str, system: str, processor: str) -> frozenset[str]:
    """The name and version of each wheel that pip downloads."""
    platforms = [f"--platform={tag}_{processor}" for tag in TAGS[system]]
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
        target = ["--only-binary=:all:", f"--python-version={python}", *platforms]
        subprocess.run([*pip, *target, f"--dest={folder}", *wanted], check=True)
        names = (path.name.lower().split("-") for path in Path(folder).iterdir())
        return frozenset(f"{name} {version}" for name, version, *_tags in names)


def main() -> int:
    failures = 0
    for python, machine in product(PYTHONS, MACHINES):
        wanted = requirements(*machine)
        lacking = wheels(wanted, python, *MACHINES[0]) - wheels(wanted, python, *machine)
        verdict = f"no wheel for {', '.join(sorted(lacking))}" if lacking else "ok"
        print(f"Python {python} on {' '.join(machine)}: {verdict}", flush=True)
        failures += len(lacking)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
