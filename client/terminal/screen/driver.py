"""Where Textual's dealings with a real terminal need adjusting."""

from codecs import getincrementaldecoder
from functools import partial

from rich.segment import Segment
from textual import constants
from textual.color import Color
from textual.drivers import linux_driver
from textual.filter import LineFilter

_TO_ASCII = str.maketrans("╭╮╰╯─│┏┓┗┛━┃▼▲…▁▂▃▄▅▆▇", "++++-|####=#v^~       ")


def adjust_input() -> None:
    """Textual has no argument for either of these, so they are set on its modules."""
    # Under the kitty keyboard protocol, Ctrl-C on a Russian layout arrives as another key, and an
    # input method's phrase as escape codes. Without it, the terminal itself translates both.
    vars(constants)["DISABLE_KITTY_KEY"] = True
    # One byte that is not UTF-8 would otherwise end the thread that reads the keyboard.
    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: partial(
        getincrementaldecoder(encoding), errors="ignore"
    )


class AsciiFilter(LineFilter):
    """Replaces the borders, arrows and scroll bars that Textual's widgets draw."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each._replace(text=each.text.translate(_TO_ASCII)) for each in segments]
