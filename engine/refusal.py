"""Why something may not be done, as data. `client/present` has the words for each code."""

from models.player import Seat


class Refusal(Exception):
    """A code and its fields. A refused move leaves the game as it was.

    Front ends print a field called `seat` as that player's name, and a tuple as a list.
    """

    def __init__(self, code: str, **fields: object) -> None:
        super().__init__(code, fields)
        self.code = code
        self.fields = fields


class Foul(Refusal):
    """Cards just shown prove that an earlier move was illegal. Only a modified client fouls."""

    def __init__(self, code: str, seat: Seat, **fields: object) -> None:
        super().__init__(code, seat=seat, **fields)
        self.seat = seat
