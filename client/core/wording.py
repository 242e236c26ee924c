"""Sentences that more than one front end says."""

from collections.abc import Mapping, Sequence

from client.core.plans import Setup
from client.core.stored import SavedGame
from client.core.updates import Begun, Coaching, Member, Onlookers, Said, Standing, TableWords
from client.i18n import N_, _, ngettext
from client.present.presenter import Preset, find_presenter
from engine.options import Option

LEVELS = {"random": N_("random"), "easy": N_("easy"), "normal": N_("normal"), "hard": N_("hard")}
STATUSES = {"here": N_("here"), "bot": N_("bot playing"), "away": N_("away"), "left": N_("left")}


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


def member_notes(member: Member) -> list[str]:
    notes = [_("host")] * member.host + [_("you")] * member.me
    if member.bot:
        notes.append(_("{level} bot").format(level=_(LEVELS[member.bot])))
    if member.ready:
        notes.append(_("ready"))
    if member.status != "here":
        notes.append(_(STATUSES[member.status]))
    return notes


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
