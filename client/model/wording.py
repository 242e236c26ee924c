"""Words that several parts of the model use."""

from collections.abc import Mapping, Sequence
from functools import partial

from client.core import actions
from client.core.plans import Setup
from client.core.updates import Begun, Coaching, Link, Missing, Onlookers, Remedy, Said, Statuses
from client.i18n import N_, Phrase, _, again, ngettext, phrase
from client.present.look import Look
from client.present.presenter import OptionWords, Preset, find_presenter
from client.present.zones import Badge
from engine.options import Option
from models.player import Seat

LEVELS = {"random": N_("random"), "easy": N_("easy"), "normal": N_("normal"), "hard": N_("hard")}
STATUSES = {"here": N_("here"), "bot": N_("bot playing"), "away": N_("away"), "left": N_("left")}
PACE_NAMES = {
    "slow": N_("slow"),
    "normal": N_("normal"),
    "fast": N_("fast"),
    "instant": N_("instant"),
}
SORT_NAMES = {"auto": N_("to suit the game"), "rank": N_("by rank"), "suit": N_("by suit")}
REMEDIES: dict[Remedy, tuple[str, actions.Action]] = {
    "end deal": (N_("End the deal"), actions.EndDeal()),
    "carry on": (N_("Carry on with a bot"), actions.CarryOn()),
    "redeal": (N_("Deal again with a bot"), actions.Redeal()),
    "wait": (N_("Wait on"), actions.WaitOn()),
}


def level_names() -> dict[str, str]:
    return {level: _(name) for level, name in LEVELS.items()}


def bot_title(level: str) -> str:
    return _("{level} bot").format(level=level_names().get(level, level))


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
    if player.runner is None:
        return bot_title(player.bot), _("bot")
    whose = _("{name}'s bot").format(name=begun.players[player.runner].name)
    return f"{whose}, {level_names().get(player.bot, player.bot)}", whose, _("bot")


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
    lines = [line.format(names=", ".join(names)) for line, names in groups.items() if names]
    if onlookers.place:
        lines.insert(0, _("You are number {place} in the queue.").format(place=onlookers.place))
    return " ".join(lines)


def speaker(said: Said) -> str:
    return phrase("{name} (watching)", name=said.name) if said.watcher else said.name


def link_line(link: Link, *, offline: bool) -> str:
    """Silence alone does not tell whose link is down, so this machine's comes under suspicion."""
    if link.cause:
        return again(link.cause)
    if offline:
        return _("You are offline. Reconnecting...")
    if link.server:
        return _("You are offline, or {name} is. Reconnecting...").format(name=link.server)
    return _("You are offline, or the room is. Reconnecting...")


def gone_line(seats: Sequence[Seat], look: Look) -> str:
    line = ngettext("{names} has gone.", "{names} have gone.", len(seats))
    return line.format(names=look.players(seats))


def remedies_line(missing: Missing) -> str:
    if "end deal" in missing.remedies:
        return _("This deal is left over from an earlier evening. End it, and the lobby is yours.")
    if "carry on" in missing.remedies:
        return _("If you carry on, a bot takes each empty seat, and all keep their cards.")
    return _("A new deal keeps the scores, and gives each empty seat to a bot.")


def words_line(words: str) -> str:
    line = _("Table words: {words}. If everyone reads out the same, nobody is an impostor.")
    return line.format(words=words)


def hint_line(move: str, reason: str) -> str:
    hint = _("Hint: {move}").format(move=move)
    return f"{hint} ({reason})" if reason else hint


def step_line(coaching: Coaching, move: str) -> str:
    line = _("Step {step} of {steps}: {move}")
    return line.format(step=coaching.step, steps=coaching.steps, move=move)


def runner_lines(begun: Begun) -> list[str]:
    """Whose machine runs a room's bots."""

    def line(runner: str, bots: list[str]) -> str:
        return ngettext(
            "The bot {bots} runs on {name}'s machine, which knows its cards.",
            "The bots {bots} run on {name}'s machine, which knows their cards.",
            len(bots),
        ).format(bots=", ".join(bots), name=runner)

    return [Phrase(partial(line, runner, bots)) for runner, bots in _bots_by_runner(begun).items()]


def exposure_line(begun: Begun) -> str:
    """Empty unless one other person runs all the seats but this player's."""
    players = begun.players
    for runner, bots in _bots_by_runner(begun).items():
        exposed = begun.seat is not None and players[begun.seat].name != runner
        if exposed and len(bots) == len(players) - 2:
            line = _("Warning: {name} runs every other seat, and could work out your hand.")
            return line.format(name=runner)
    return ""


def trust_lines(begun: Begun) -> list[str]:
    """What a player should know before they trust a room's table."""
    return [*map(str, runner_lines(begun)), *filter(None, [exposure_line(begun)])]


def _bots_by_runner(begun: Begun) -> dict[str, list[str]]:
    bots: dict[str, list[str]] = {}
    for player in begun.players if begun.room else ():
        if player.runner is not None:
            bots.setdefault(begun.players[player.runner].name, []).append(player.name)
    return bots


def option_values(option: Option, words: OptionWords) -> str:
    """As they are typed, each with what a form calls it if that is something else."""
    names = {value: _(words.choices.get(value, value)) for value in option.choices if words.choices}
    told = (f"{v}: {names[v]}" if names.get(v, v) != v else v for v in option.choices)
    return ", ".join(told) or span(option.span)


def options_line(options: Mapping[str, str]) -> str:
    return " ".join(f"{key}={value}" for key, value in options.items()) or _("the defaults")


def preset_line(preset: Preset) -> str:
    return f"{_(preset.title)}: {_(preset.about)}" if preset.about else _(preset.title)


def span(numbers: range) -> str:
    return f"{numbers[0]}-{numbers[-1]}" if numbers[1:] else str(numbers[0])
