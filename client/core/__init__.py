"""Games and rooms, with no I/O: all that they need from the world is in `ports.py`."""
