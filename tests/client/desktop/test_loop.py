import signal
import threading

import pytest

from client.desktop.loop import Loop


def test_a_signal_that_does_not_break_the_wait_is_still_acted_on():
    """One that lands on another thread does not, and nor does one just before the wait."""
    loop, handler = Loop(), signal.signal(signal.SIGUSR1, signal.default_int_handler)
    too_late = loop.later(30, lambda: None).due
    threading.Timer(0.1, signal.raise_signal, [signal.SIGUSR1]).start()
    with pytest.raises(KeyboardInterrupt):
        loop.run(until=lambda: False)
    signal.signal(signal.SIGUSR1, handler)
    assert loop.now() < too_late
