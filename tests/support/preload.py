"""Everything that a forked `cheat.py` would otherwise have to import for itself."""

from importlib import import_module

for module in (
    "client.cli",
    "client.commands.serve",
    "client.room.session",
    "client.room.stay",
    "client.terminal.lines.json_lines",
    "client.terminal.lines.plain",
    "tests.support.players",
):
    import_module(module)
