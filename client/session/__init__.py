"""A sitting, alone or in a room, and what passes between it and a front end."""
