"""Every figure beside its baseline: `python -m tests.bench [SECTION...]`, on a quiet machine."""

import os
import sys
import tempfile

from tests.bench import speed, strength

SECTIONS = {
    "rooms": speed.in_rooms,
    "lasting": speed.after_many_evenings,
    "machine": speed.on_one_machine,
    "database": speed.in_the_database,
    "server": speed.on_a_server,
    "browser": speed.in_a_browser,
    "cheat": strength.at_cheat,
    "presets": strength.under_each_preset,
    "quick": strength.of_the_quick_game,
    "scripts": strength.against_scripts,
    "review": strength.of_the_review,
    "durak": strength.at_durak,
    "mighty": strength.at_mighty,
    "pedrosky": strength.at_pedrosky,
    "blackjack": strength.at_blackjack,
}


def main(names):
    if not set(names) <= set(SECTIONS):
        sys.exit(f"The sections are: {', '.join(SECTIONS)}.")
    print("| Figure | Measured | Baseline | Ratio | Goal | Holds |\n" + "|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(CHEAT_HOME=home, TMPDIR=home, CHEAT_DISCOVERY="off", LC_ALL="C.UTF-8")
        for name in names or SECTIONS:
            SECTIONS[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
