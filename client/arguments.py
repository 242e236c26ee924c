"""Commands and flags. docs/interface.md promises them to scripts."""

import re
import shlex
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from client.core.plans import LONGEST_TIMER, PACES
from client.core.settings import language_of
from client.files.languages import languages
from client.i18n import _
from engine.bots import LEVELS, arena_of
from engine.game import MOST_SEATS
from engine.games import NAMES
from models.player import tidy


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {tidy(message)}. {_('Try --help.')}\n")


def language_flag(argv: Sequence[str]) -> str | None:
    """Read before the rest, whose help is then in that language."""
    parser = _Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", type=language_of, choices=languages())
    language: str | None = parser.parse_known_args(argv)[0].lang
    return language


def parse(argv: Sequence[str]) -> Namespace:
    """With no command, `command` is `menu`."""
    words = list(argv)
    if not words or words[0].startswith("-"):
        words.insert(0, "--help" if {"-h", "--help"} & {*words} else "menu")
    words[0] = words[0].lower()
    parser = _Parser(description=_("Cheat: a card room for the terminal"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    known = _commands()
    # Each parser is slow to make, and only the list in --help or in an error needs them all.
    for name in words[:1] if words[0] in known else known:
        summary, *flags = known[name]
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        for add in (*flags, _common):
            add(command)
    args = parser.parse_args(words)
    if args.command == "sim":
        _check_players(args, commands.choices["sim"])
    _refuse_idle_flags(args, commands.choices[args.command])
    return args


Flags = Callable[[ArgumentParser], None]


def _commands() -> dict[str, tuple[str, *tuple[Flags, ...]]]:
    return {
        "menu": (_("Open the menu. This is what happens with no command."), _seat, _looks),
        "play": (_("Play against bots, with no network."), _play, _bots, _options, _seat, _looks),
        "learn": (_("Learn a game in two minutes."), _game, _name, _looks),
        "host": (_("Create a room."), _room, _host, _bots, _options, _listening, _seat, _looks),
        "join": (_("Join a room, or go back to your seat in it."), _room, _join, _seat, _looks),
        "watch": (_("Follow a room without a seat."), _room, _name, _looks),
        "serve": (_("Run the embedded database alone."), _listening, _serve),
        "replay": (_("Check game records and show them."), _replay, _colours),
        "review": (_("See which of your moves cost you most, and why."), _review, _colours),
        "sim": (_("Have bots play each other."), _sim, _options),
        "rules": (_("Show the rules of a game, or list the games."), _rules),
        "stats": (_("Show your games, wins, bluffs and calls."),),
        "settings": (_("Show or change your name and preferences."), _settings),
        "firebase": (_("Put your rooms on the internet, with a Firebase project."), _firebase),
        "web": (_("Set up or export the page that friends play from in a browser."), _web),
    }


def _word(text: str) -> str:
    return text.strip().lower()


def _filled(text: str) -> str:
    """An unset shell variable must not stand for the default."""
    if not text.strip():
        raise ArgumentTypeError(_("needs a value"))
    return text.strip()


def _number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.strip().isdecimal() and len(text) < 20 and least <= int(text) <= most):
            message = _("needs a whole number from {least} to {most}")
            raise ArgumentTypeError(message.format(least=least, most=most))
        return int(text)

    return read


def _words(text: str) -> list[str]:
    return _word(text).replace(",", " ").split()


def _program(text: str) -> tuple[str, list[str]]:
    name, _equals, command = text.partition("=")
    with suppress(ValueError):
        if re.fullmatch(r"[\w.-]+", _word(name)) and (words := shlex.split(command)):
            return _word(name), words
    raise ArgumentTypeError(_("needs a name of one word and a command, as in mine='./bot -q'"))


def _check_players(args: Namespace, parser: ArgumentParser) -> None:
    known = [*LEVELS]
    for name, _command in args.bot:
        if name in known:
            parser.error("--bot: " + _("the name {name} is taken").format(name=name))
        if args.players is not None and name not in args.players:
            parser.error("--players: " + _("has no seat for {name}").format(name=name))
        known.append(name)
    known += [name for name in arena_of(args.game) if name not in known]
    if args.players is not None and not (args.players and set(args.players) <= set(known)):
        levels = ", ".join(known)
        parser.error("--players: " + _("needs levels from: {levels}").format(levels=levels))


def _refuse_idle_flags(args: Namespace, parser: ArgumentParser) -> None:
    """A flag takes effect or is refused. These would have none, beside the rest of the command."""
    given = {key for key, value in vars(args).items() if value is not None and value is not False}

    def refuse(keys: str, reason: str) -> None:
        for key in given.intersection(keys.split()):
            flag = "DIR" if key == "folder" else "--" + key.replace("_", "-")
            parser.error(reason.format(flag=flag))

    def clash(keys: str, other: str) -> None:
        refuse(keys, _("{flag} has no effect with {other}").format(flag="{flag}", other=other))

    def need(keys: str, other: str) -> None:
        refuse(keys, _("{flag} needs {other}").format(flag="{flag}", other=other))

    if args.command in ("serve", "rules", "settings", "firebase", "web"):
        clash("json", args.command)
    if args.json:
        clash("theme four_colour bell", "--json")
        if vars(args).get("pace") != "instant":
            clash("pace", "--json")
    if args.plain:
        clash("theme", "--plain")
    match args:
        case Namespace(command="host"):
            if args.database:
                clash("lan bind port", "--database")
            if args.bots is None:
                need("level", "--bots")
        case Namespace(command="firebase", task="check" | "forget"):
            clash("database api_key page hosts project new_host_link", args.task)
        case Namespace(command="firebase", task="setup"):
            clash("project new_host_link", args.task)
        case Namespace(command="firebase", task="deploy"):
            clash("database api_key page", args.task)
        case Namespace(command="serve", public_url=None):
            need("hosts new_host_link", "--public-url")
        case Namespace(command="web", task="setup"):
            clash("folder", "setup")
        case Namespace(command="sim", bot=[]):
            need("bot_timer", "--bot")
        case Namespace(command="sim") if args.jobs != 1:
            clash("jobs", "--bot")


def _common(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", type=language_of, choices=languages(), help=_("language"))
    front = parser.add_mutually_exclusive_group()
    front.add_argument("--plain", action="store_true", help=_("line-by-line prompts"))
    front.add_argument("--json", action="store_true", help=_("JSON lines, for programs"))


def _looks(parser: ArgumentParser) -> None:
    parser.add_argument("--pace", type=_word, choices=list(PACES), help=_("how fast bots move"))
    parser.add_argument("--bell", action=BooleanOptionalAction, help=_("ring on your turn"))
    _colours(parser)


def _colours(parser: ArgumentParser) -> None:
    add, switch = parser.add_argument, BooleanOptionalAction
    add("--theme", type=_word, choices=["auto", "dark", "light"], help=_("full-screen colours"))
    add("--ascii", action=switch, help=_("draw with ASCII only"))
    add("--four-colour", action=switch, help=_("a colour for each suit"))


def _name(parser: ArgumentParser) -> None:
    parser.add_argument("--name", help=_("your name"))


def _seat(parser: ArgumentParser) -> None:
    _name(parser)
    parser.add_argument("--autoplay", type=_word, choices=LEVELS, help=_("a bot plays your seat"))


def _options(parser: ArgumentParser) -> None:
    about = _("a rule option; may be repeated")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE", help=about)
    parser.add_argument("--preset", metavar="NAME", help=_("a ready-made set of options"))


def _bots(parser: ArgumentParser) -> None:
    add, seconds = parser.add_argument, _number(0, LONGEST_TIMER)
    add("--bots", type=_number(0, 99), metavar="N", help=_("how many bots"))
    add("--level", type=_word, choices=LEVELS, help=_("how well they play"))
    add("--turn-timer", type=seconds, metavar="S", help=_("seconds for a turn; 0 is off"))
    add("--call-timer", type=seconds, metavar="S", help=_("seconds to call or pass; 0 is off"))


def _seed(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="S", help=_("repeat the same games"))


def _game(parser: ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", type=_word, choices=NAMES, default=NAMES[0])


def _play(parser: ArgumentParser) -> None:
    _game(parser)
    _seed(parser)


def _room(parser: ArgumentParser) -> None:
    parser.add_argument("room", metavar="ROOM", help=_("a room's name, or an invite"))
    parser.add_argument("--database", type=_filled, metavar="URL", help=_("use this database"))


def _host(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--game", type=_word, choices=NAMES)
    add("--start-at", type=_number(1, MOST_SEATS), metavar="N", help=_("start once N are seated"))
    choose = parser.add_mutually_exclusive_group().add_argument
    choose("--private", action="store_true", help=_("only those with the invite can join"))
    choose("--open", action="store_true", help=_("the room's name is enough, even on Firebase"))
    add("--show-bluffs", action="store_true", help=_("show who lied when, after each game"))
    add("--lan", action="store_true", help=_("stay on the LAN, though Firebase is set up"))
    add("--fresh", action="store_true", help=_("open a new room, though this one was interrupted"))


def _join(parser: ArgumentParser) -> None:
    about = _("if a game is on, watch it and be dealt into the next")
    parser.add_argument("--wait", action="store_true", help=about)


def _listening(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--bind", type=_filled, metavar="ADDRESS", help=_("the address to listen on"))
    add("--port", type=_number(0, 65535), metavar="P", help=_("the port to listen on"))


def _serve(parser: ArgumentParser) -> None:
    about = _("the address that a proxy gives it on the internet")
    parser.add_argument("--public-url", type=_filled, metavar="URL", help=about)
    _hosts(parser)


def _hosts(parser: ArgumentParser) -> None:
    about = _("the host keys of all the friends who may open rooms too")
    parser.add_argument("--hosts", nargs="*", action="extend", metavar="KEY", help=about)
    about = _("withdraw the host link, and print a new one")
    parser.add_argument("--new-host-link", action="store_true", help=about)


def _replay(parser: ArgumentParser) -> None:
    about = _("records; your latest game if none is named")
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help=about)


def _review(parser: ArgumentParser) -> None:
    add, about = parser.add_argument, _("a record; your latest game if none is named")
    add("file", nargs="?", type=Path, metavar="FILE", help=about)
    about = _("whose moves, counting from 0; yours by default")
    add("--seat", type=_number(0, MOST_SEATS - 1), metavar="N", help=about)


def _sim(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("game", nargs="?", type=_word, choices=NAMES, default=NAMES[0])
    add("--players", type=_words, metavar="L,L,...", help=_("the level or name of each bot"))
    about = _("an outside program, to seat by its name; may be repeated")
    add("--bot", type=_program, action="append", default=[], metavar="NAME=COMMAND", help=about)
    about = _("seconds that such a program may take; 0 is off")
    add("--bot-timer", type=_number(0, LONGEST_TIMER), metavar="S", help=about)
    add("--jobs", type=_number(1, 256), metavar="N", help=_("how many cores to use"))
    add("--games", type=_number(1, 10**9), default=100, metavar="N", help=_("how many games"))
    _seed(parser)


def _rules(parser: ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", type=_word, choices=NAMES)


def _settings(parser: ArgumentParser) -> None:
    parser.add_argument("changes", nargs="*", metavar="KEY=VALUE")


def _firebase(parser: ArgumentParser) -> None:
    parser.add_argument("task", type=_word, choices=["deploy", "setup", "check", "forget"])
    parser.add_argument("--project", metavar="ID", help=_("the project to use, or to make"))
    parser.add_argument("--database", metavar="URL", help=_("the database URL"))
    parser.add_argument("--api-key", metavar="KEY", help=_("the web API key"))
    parser.add_argument("--page", metavar="URL", help=_("where you have published the page"))
    _hosts(parser)


def _web(parser: ArgumentParser) -> None:
    parser.add_argument("task", type=_word, choices=["setup", "export"])
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help=_("where to export to"))
