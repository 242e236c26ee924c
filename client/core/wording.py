"""Sentences that more than one front end says."""

from collections.abc import Mapping, Sequence

from client.core import actions
from client.core.plans import Setup
from client.core.stored import SavedGame
from client.core.updates import (
    Begun,
    Coaching,
    Lobby,
    Member,
    Onlookers,
    Over,
    Remedy,
    Said,
    Standing,
    Statuses,
    TableWords,
)
from client.i18n import N_, _, ngettext
from client.present.presenter import Preset, find_presenter
from client.present.zones import Badge
from engine.options import Option
from models.player import Seat, name_key

LEVELS = {"random": N_("random"), "easy": N_("easy"), "normal": N_("normal"), "hard": N_("hard")}
STATUSES = {"here": N_("here"), "bot": N_("bot playing"), "away": N_("away"), "left": N_("left")}
PACE_NAMES = {
    "slow": N_("slow"),
    "normal": N_("normal"),
    "fast": N_("fast"),
    "instant": N_("instant"),
}
SORT_NAMES = {"auto": N_("to suit the game"), "rank": N_("by rank"), "suit": N_("by suit")}
OWN_NAMES = {"en": "English", "es": "Español", "ru": "Русский"}
REMEDIES: dict[Remedy, tuple[str, actions.Action]] = {
    "carry on": (N_("Carry on with a bot"), actions.CarryOn()),
    "redeal": (N_("Deal again with a bot"), actions.Redeal()),
    "wait": (N_("Wait on"), actions.WaitOn()),
}


def setup_line(setup: Setup) -> str:
    """`Cheat, cards=4, turn timer 90 s`."""
    parts = [_(find_presenter(setup.game).title)]
    parts += [f"{key}={value}" for key, value in setup.options.items()]
    if setup.turn_timer:
        parts.append(_("turn timer {seconds} s").format(seconds=setup.turn_timer))
    if setup.call_timer:
        parts.append(_("call timer {seconds} s").format(seconds=setup.call_timer))
    if setup.show_bluffs and find_presenter(setup.game).bluffs:
        parts.append(_("bluffs shown afterwards"))
    return ", ".join(parts)


def page_advice(lobby: Lobby, program: str) -> str:
    """For the host of a room that has no link, how to get one."""
    if lobby.link or not lobby.hosting:
        return ""
    if lobby.invites:
        return _("To let phones join, first run: {command}").format(command=f"{program} web setup")
    return _("To let phones join, see docs/browser.md.")


def member_notes(member: Member) -> list[str]:
    notes = [_("host")] * member.host + [_("you")] * member.me
    if member.bot:
        notes.append(_("{level} bot").format(level=_(LEVELS[member.bot])))
    if member.browser:
        notes.append(_("browser"))
    if member.ready:
        notes.append(_("ready"))
    if member.status != "here":
        notes.append(_(STATUSES[member.status]))
    return notes


def seat_notes(begun: Begun, seat: Seat, badge: Badge, statuses: Statuses) -> tuple[str, ...]:
    """Who is in a seat, said in one or more ways, the longest first."""
    player = begun.players[seat]
    if seat == begun.seat:
        return (_("you"),)
    if badge.out:
        return (_("out"),)
    if seat in statuses.browsers:
        return _("in a browser"), _("browser")
    if not player.bot:
        return (_(STATUSES["here"]),) if begun.room else ()
    level = _(LEVELS.get(player.bot, player.bot))
    if player.runner is None:
        return _("{level} bot").format(level=level), _("bot")
    whose = _("{name}'s bot").format(name=begun.players[player.runner].name)
    return f"{whose}, {level}", whose, _("bot")


def seat_warning(begun: Begun, seat: Seat, statuses: Statuses) -> str:
    """Empty while the seat's own player is playing it."""
    if statuses.seats and statuses.seats[seat] != "here":
        return _(STATUSES[statuses.seats[seat]])
    if seat in begun.stand_ins:
        return _("bot for {name}").format(name=begun.stand_ins[seat])
    return ""


def onlookers_line(onlookers: Onlookers) -> str:
    """Empty if there are none."""
    groups = {
        _("Waiting for a seat: {names}."): onlookers.waiting,
        _("Watching: {names}."): onlookers.watching,
    }
    return " ".join(line.format(names=", ".join(names)) for line, names in groups.items() if names)


def speaker(said: Said) -> str:
    return _("{name} (watching)").format(name=said.name) if said.watcher else said.name


def absent_line(names: Sequence[str]) -> str:
    line = ngettext("{names} is away.", "{names} are away.", len(names))
    return line.format(names=", ".join(names))


def words_line(words: TableWords) -> str:
    line = _("Table words: {words}. If everyone reads out the same, nobody is an impostor.")
    return line.format(words=words.words)


def hint_line(move: str, reason: str) -> str:
    return _("Hint: {move}").format(move=move) + f" ({reason})" * bool(reason)


def step_line(coaching: Coaching, move: str) -> str:
    line = _("Step {step} of {steps}: {move}")
    return line.format(step=coaching.step, steps=coaching.steps, move=move)


def saved_line(saved: SavedGame) -> str:
    """`Durak, 31 moves`."""
    count = len(saved.record.moves)
    line = ngettext("{game}, {count} move", "{game}, {count} moves", count)
    return line.format(game=_(find_presenter(saved.record.game).title), count=count)


def trust_lines(begun: Begun) -> list[str]:
    """What a player should know before they trust a room's table."""
    if not begun.room:
        return []
    players = begun.players
    lines = []
    for runner, person in enumerate(players):
        if bots := [player.name for player in players if player.runner == runner]:
            line = ngettext(
                "The bot {bots} runs on {name}'s machine, which knows its cards.",
                "The bots {bots} run on {name}'s machine, which knows their cards.",
                len(bots),
            )
            lines.append(line.format(bots=", ".join(bots), name=person.name))
            if len(bots) == len(players) - 2 and begun.seat not in (runner, None):
                line = _("Warning: {name} runs every other seat, and could work out your hand.")
                lines.append(line.format(name=person.name))
    return lines


def leaving(
    begun: Begun | None, *, in_room: bool, saved: bool = True
) -> tuple[str, dict[str, actions.Action]]:
    """What to ask one who wants to go, and the ways of going. `begun` is a game that is on."""
    text = _("Leave this room?") if in_room else _("Leave this game?")
    ways: dict[str, actions.Action] = {}
    playing = bool(begun and begun.seat is not None)
    if begun and begun.needed and playing:
        text = _("The others need your machine to finish this deal. A bot can play for you.")
        ways[_("Let a bot finish")] = actions.Leave(bot=True)
    elif playing and in_room:
        text += " " + _("A bot takes your seat at once, and the deal goes on without you.")
    ways[_("Leave")] = actions.Leave()
    if saved and not in_room:
        text += " " + _("Once you have made a move, the menu can resume it.")
        ways[_("Give it up")] = actions.Resign()
    if begun and begun.hosting:
        ways[_("End the deal")] = actions.EndDeal()
    return text, ways


def readiness(member: Member) -> str:
    if member.status != "here":
        return f"{member.name} ({_(STATUSES[member.status])})"
    return _("{name} (ready)").format(name=member.name) if member.ready else member.name


def score_rows(over: Over, names: Sequence[str]) -> dict[str, list[str]]:
    """By their headings, rows with a value for each seat. The first is the names."""
    standings = {name_key(each.name): each for each in over.standings}
    seated = [standings.get(name_key(name)) for name in names]
    rows = {"": list(names)}
    if over.outcome and over.outcome.scores:
        rows[_("Score")] = [str(score) for score in over.outcome.scores]
    if any(seated):
        rows[_("Games won")] = [str(each.wins if each else 0) for each in seated]
    if any(each and each.abandoned for each in seated):
        rows[_("Abandoned")] = [str(each.abandoned if each else 0) for each in seated]
    return rows


def standing_line(standing: Standing) -> str:
    wins = ngettext("{name}: {count} win", "{name}: {count} wins", standing.wins)
    line = wins.format(name=standing.name, count=standing.wins)
    if standing.abandoned:
        left = ngettext("{count} deal abandoned", "{count} deals abandoned", standing.abandoned)
        line += ", " + left.format(count=standing.abandoned)
    return line


def standings_line(standings: Sequence[Standing]) -> str:
    return _("Score so far. {scores}").format(scores="; ".join(map(standing_line, standings)))


def option_values(option: Option) -> str:
    return ", ".join(option.choices) or f"{option.span[0]}-{option.span[-1]}"


def options_line(options: Mapping[str, str]) -> str:
    return " ".join(f"{key}={value}" for key, value in options.items()) or _("the defaults")


def preset_line(preset: Preset) -> str:
    return f"{_(preset.title)}: {_(preset.about)}" if preset.about else _(preset.title)


def span(seats: range) -> str:
    return f"{seats[0]}-{seats[-1]}" if len(seats) > 1 else str(seats[0])
