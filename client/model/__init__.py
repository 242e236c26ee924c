"""What a player sees and may do, worked out once. Front ends draw it, and say what was pressed.

Start reading at `app.py`. `screen.py` has the data that is drawn, and `visit.py` the one fold over
a session's updates.
"""
