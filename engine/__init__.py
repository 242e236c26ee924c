"""The games, as steps. No I/O, no clock, no threads and no sentences for people."""
