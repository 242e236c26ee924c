"""The commands that need no session."""
