"""From the command line to a front end or a command. Each imports only what it needs."""

import os
import signal
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from client import arguments
from client.commands.expiry import delete_expired
from client.commands.seats import count_seats
from client.core import plans
from client.core.plans import (
    Hosting,
    Joining,
    Learning,
    NameSource,
    Plan,
    Setup,
    Solo,
)
from client.core.settings import Settings
from client.errors import Failure
from client.files import archive, settings
from client.files.languages import locale_language, use_language
from client.i18n import _
from client.terminal import stdio

if TYPE_CHECKING:
    from client.terminal.lines.front import LineFront

BOT_TIMER = 10


def main() -> int:
    for hang_up in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(hang_up, signal.default_int_handler)
    stdio.forget_stale_size()
    try:
        with stdio.checked_streams():
            return _run(*_read_command(sys.argv[1:]))
    except Failure as failure:
        _warn(failure)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        pass  # Whoever read our output has gone, as `head` does.
    except OSError as error:
        _warn(f"{error.filename}: {error.strerror}." if error.filename else error.strerror or error)
    return 1


def _warn(problem: object) -> None:
    print(" ".join(str(problem).splitlines()), file=sys.stderr)


def _read_command(argv: list[str]) -> tuple[Namespace, Settings]:
    flag = arguments.language_flag(argv)
    use_language(flag or locale_language())
    try:
        stored = settings.load()
    except Failure:
        arguments.parse(argv)  # --help needs no settings.
        raise
    if stored.language and not flag:
        use_language(stored.language)
    args = arguments.parse(argv)
    return args, _with_flags(stored, args)


def _with_flags(stored: Settings, args: Namespace) -> Settings:
    """Flags hold for this run only."""
    keys = ("pace", "theme", "ascii", "four_colour", "bell")
    given = {key: value for key in keys if (value := getattr(args, key, None)) is not None}
    if not sys.stdout.encoding.lower().startswith("utf"):
        given.setdefault("ascii", True)
    return replace(stored, **given)


def _run(args: Namespace, prefs: Settings) -> int:
    delete_expired()
    match args.command:
        case "serve":
            from client.commands.serve import serve, serve_in_public

            if url := args.public_url:
                serve_in_public(url, args.bind, args.port, args.hosts, new_link=args.new_host_link)
            serve(args.bind, args.port)
        case "replay":
            _replay(args, prefs)
        case "review":
            _review(args, prefs)
        case "sim":
            from client.commands.sim import Contest, simulate

            setup = Setup(args.game, _rule_options(args, args.game))
            timer = BOT_TIMER if args.bot_timer is None else args.bot_timer
            how = args.games, args.seed, args.jobs, timer
            simulate(Contest(setup, args.players, dict(args.bot), *how), args.json)
        case "rules" | "stats":
            _page(args, prefs)
        case "settings":
            from client.commands.preferences import change_and_show

            change_and_show(args.changes)
        case "firebase" if args.task == "deploy":
            from client.commands.deploy import deploy

            qr = not (prefs.ascii or args.plain)
            deploy(args.project, args.hosts, new_link=args.new_host_link, qr=qr)
        case "firebase":
            from client.commands import firebase

            if args.task == "setup":
                return firebase.setup(args.database, args.api_key, args.hosts, args.page)
            return firebase.check() if args.task == "check" else firebase.forget()
        case "web":
            from client.commands import web

            web.setup() if args.task == "setup" else web.export(args.folder)
        case _:
            _sit(args, prefs)
    return 0


def _full_screen(args: Namespace) -> bool:
    capable = stdio.is_interactive() and os.environ.get("TERM", "dumb") != "dumb"
    return capable and not (args.plain or args.json)


def _page(args: Namespace, prefs: Settings) -> None:
    from client.model import saves
    from client.model.sheets import rules_sheet
    from client.present.look import Look
    from client.terminal import pages
    from client.terminal.lines.json_lines import emit

    look = Look(ascii=prefs.ascii, four_colour=prefs.four_colour)
    if args.command == "rules":
        sheet = args.game and rules_sheet(args.game, "prompts")
        stdio.console().print(pages.draw_sheet(sheet, look) if sheet else pages.games())
        return
    results, unreadable = archive.results()
    for failure in unreadable:
        _warn(failure)
    if args.json:
        emit({game: dict(counts) for game, counts in saves.totals(results).items()})
    else:
        stdio.console().print(pages.draw_sheet(saves.statistics(results), look))


def _replay(args: Namespace, prefs: Settings) -> None:
    from client.commands import replay

    paths = args.files or [_latest_record()]
    if args.json:
        replay.as_json(paths)
    elif _full_screen(args) and len(paths) == 1:
        from client.terminal import screen

        screen.run(prefs, archive.load_record(paths[0]))
    else:
        replay.as_text(paths, prefs)


def _review(args: Namespace, prefs: Settings) -> None:
    from client.commands import review

    opened = review.open_review(archive.load_record(args.file or _latest_record()), args.seat)
    if args.json:
        review.as_json(opened)
    elif _full_screen(args):
        from client.terminal import screen

        screen.run(prefs, opened)
    else:
        review.as_text(opened, prefs)


def _latest_record() -> Path:
    if not (paths := archive.records()):
        raise Failure(_("You have not finished a game yet."))
    return paths[0]


def _sit(args: Namespace, prefs: Settings) -> None:
    given, autoplay = getattr(args, "name", None), getattr(args, "autoplay", None)
    name = None if given is None else plans.good_name(given)
    source: NameSource = "player" if name else "settings" if prefs.name else "login"
    prefs = replace(prefs, name=name or prefs.name)
    usual = prefs.name[: plans.LONGEST_NAME] or settings.login_name() or _("Player")
    plan = None if args.command == "menu" else _plan(args, usual, source)
    if name and not args.json:
        try:
            settings.remember(name=name)
        except Failure as failure:  # That is not worth stopping a game for.
            _warn(failure)
    if _full_screen(args):
        from client.terminal import screen

        screen.run(prefs, plan, autoplay)
        return
    if args.json or not stdio.is_interactive():
        # A script gets the game that it names, with no pauses unless it asks for them.
        prefs = replace(prefs, presets={}, pace=args.pace or "instant")
    front: LineFront
    if args.json:
        from client.terminal.lines.json_lines import JsonFront

        front = JsonFront("pipe", prefs, autoplay)
    else:
        from client.terminal.lines.plain import PlainFront

        front = PlainFront("prompts" if stdio.is_interactive() else "pipe", prefs, autoplay)
    front.run(plan)


def _rule_options(args: Namespace, game: str) -> dict[str, str]:
    """An option overrides the preset, whichever is given first."""
    preset = {} if args.preset is None else plans.find_preset(game, args.preset).options
    return {**preset, **plans.read_options(args.option)}


def _plan(args: Namespace, name: str, source: NameSource) -> Plan:
    if args.command == "learn":
        return Learning(name, args.game)
    if args.command in ("join", "watch"):
        watch = args.command == "watch"
        return Joining(name, args.room, args.database, watch, not watch and args.wait, source)
    usual = plans.ROOM_SETUP if args.command == "host" and not args.json else Setup()
    game, level = args.game or usual.game, args.level or "normal"
    setup = Setup(
        game,
        _rule_options(args, game),
        usual.turn_timer if args.turn_timer is None else args.turn_timer,
        usual.call_timer if args.call_timer is None else args.call_timer,
        show_bluffs=args.command == "host" and args.show_bluffs,
    )
    if args.command == "play":
        # Who starts goes round by one seat with each game that is finished.
        lead = None if args.json else len(archive.records()) if args.seed is None else 0
        seats = count_seats(setup, None if args.bots is None else args.bots + 1)
        return Solo(name, setup, seats - 1, level, args.seed, lead)
    return Hosting(
        name,
        plans.good_name(args.room),
        setup,
        bots=args.bots or 0,
        level=level,
        start_at=args.start_at,
        private=args.private if args.private or args.open else None,
        bind=args.bind,
        port=args.port,
        database=args.database,
        lan=args.lan or args.bind is not None or args.port is not None,
        fresh=args.fresh,
        name_from=source,
        given=_given(args),
    )


def _given(args: Namespace) -> tuple[str, ...]:
    fields = ("name", "game", "bots", "level", "start_at", "turn_timer", "call_timer")
    given = {field for field in fields if getattr(args, field) is not None}
    if args.show_bluffs:
        given.add("show_bluffs")
    if args.option or args.preset:
        given |= {"game", "options"}
    return tuple(sorted(given))
