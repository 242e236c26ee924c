"""Playing with others through a database. Start reading at `room.py`."""
