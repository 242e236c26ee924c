"""Sentences that more than one front end says."""

from collections.abc import Mapping, Sequence

from client.i18n import N_, _, ngettext
from client.session.plans import Setup
from client.session.updates import Begun, Member, Standing
from client.ui.presenter import find_presenter
from engine.options import Option

LEVELS = {"random": N_("random"), "easy": N_("easy"), "normal": N_("normal"), "hard": N_("hard")}
CONNECTIONS = {"here": N_("here"), "away": N_("away"), "left": N_("left")}


def setup_line(setup: Setup) -> str:
    """`Cheat, cards=4, turn timer 90 s`."""
    parts = [_(find_presenter(setup.game).title)]
    parts += [f"{key}={value}" for key, value in setup.options.items()]
    if setup.turn_timer:
        parts.append(_("turn timer {seconds} s").format(seconds=setup.turn_timer))
    if setup.call_timer:
        parts.append(_("call timer {seconds} s").format(seconds=setup.call_timer))
    return ", ".join(parts)


def member_notes(member: Member) -> list[str]:
    notes = [_("host")] * member.host + [_("you")] * member.me
    if member.bot:
        notes.append(_("{level} bot").format(level=_(LEVELS[member.bot])))
    if member.connection != "here":
        notes.append(_(CONNECTIONS[member.connection]))
    return notes


def trust_lines(begun: Begun) -> list[str]:
    """What a player should know before they trust a room's table."""
    if not begun.room:
        return []
    players = begun.players
    lines = [
        _("Table fingerprint {fingerprint}: everyone should see the same one.").format(
            fingerprint=begun.fingerprint
        )
    ]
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


def span(seats: range) -> str:
    return f"{seats[0]}-{seats[-1]}" if len(seats) > 1 else str(seats[0])
