"""Where Textual's dealings with a real terminal need adjusting."""

import os
import signal
from codecs import getincrementaldecoder
from contextlib import suppress
from functools import partial
from io import TextIOWrapper

from rich.segment import Segment
from textual.color import Color
from textual.drivers import linux_driver
from textual.drivers._writer_thread import WriterThread
from textual.filter import LineFilter

_TO_ASCII = str.maketrans("╭╮╰╯─│┏┓┗┛━┃▼▲❯…▁▂▃▄▅▆▇", "++++-|####=#v^>~       ")


class LossyOutput(TextIOWrapper):
    """Drops what a closed terminal refuses.

    The error would end Textual's writing thread, and the program would wait for it for ever.
    """

    def write(self, text: str) -> int:
        with suppress(OSError):
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


def adjust_driver() -> None:
    """Textual has no argument for any of these, so they are set on its modules."""
    # Under the kitty keyboard protocol, Ctrl-C on a Russian layout arrives as another key, and an
    # input method's phrase as escape codes. Asking for none of its features switches it off, even
    # if another program has left it on, and the terminal itself then translates both.
    for feature in ("DISAMBIGUATE_ESCAPE_CODES", "REPORT_ALL_KEYS", "REPORT_ASSOCIATED_TEXT"):
        vars(linux_driver)[f"KITTY_{feature}"] = 0
    # One byte that is not UTF-8 would otherwise end the thread that reads the keyboard.
    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: partial(
        getincrementaldecoder(encoding), errors="ignore"
    )
    vars(linux_driver)["WriterThread"] = lambda file: WriterThread(
        LossyOutput(os.fdopen(file.fileno(), "wb", closefd=False), file.encoding, file.errors)
    )
    linux_driver.LinuxDriver._sigcont_application = _resume_if_suspended  # type: ignore[method-assign,assignment]


def _resume_if_suspended(driver: linux_driver.LinuxDriver, *_signal: object) -> None:
    """After SIGSTOP, Textual would start a second keyboard thread, and then never exit."""
    if driver._auto_restart and driver._must_signal_resume:
        driver.resume_application_mode()


def stop_job() -> None:
    """Stop as Ctrl-Z does in a shell, with the whole job, and return after `fg`.

    Textual's handler would stop us even where no shell can resume us, as under `ssh -t`. The
    system's own handling does nothing there.
    """
    handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    os.killpg(0, signal.SIGTSTP)
    signal.signal(signal.SIGTSTP, handler)


class AsciiFilter(LineFilter):
    """Replaces the borders, arrows and scroll bars that Textual's widgets draw."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each._replace(text=each.text.translate(_TO_ASCII)) for each in segments]
