import re
import sqlite3
import time
from contextlib import closing

from tests.support.players import spare_port


def make_fresh(home):
    """As if the home's one seat had been saved just now, and on a port that is free."""
    (seat,) = home.glob("seats/*/seat.json")
    seat.write_text(re.sub(r"\b8765\b", str(spare_port()), seat.read_text()))
    with closing(sqlite3.connect(seat.with_name("database.sqlite3"))) as database, database:
        renew = "UPDATE leaves SET json = ? WHERE path LIKE '%/created/' OR path LIKE '%/at/'"
        database.execute(renew, [str(int(time.time() * 1000))])
