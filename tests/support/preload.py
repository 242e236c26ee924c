"""Everything that a forked `cheat.py` would otherwise have to import for itself."""

from importlib import import_module

for module in (
    "client.cli",
    "client.commands.serve",
    "client.core.room.room",
    "client.desktop.runner",
    "client.firebase.store",
    "client.lan.discovery",
    "client.terminal.lines.json_lines",
    "client.terminal.lines.plain",
    "tests.support.players",
):
    import_module(module)
