"""A room: its lobby, its log of entries and the seat that this machine holds in it."""
