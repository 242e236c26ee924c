"""How a table comes to go on without a machine.

An entry that is no answer is a *setback*. It ends nothing by itself: when its step is complete, the
seat is asked again, or a roll call is held, or its machine is put out. So nobody can stop a deal,
or have another player removed, by what they write alone.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from engine.refusal import Refusal
from engine.steps import HALT, Script, Step
from models.player import Seat

MOST_JUNK = 1
"""A database could put junk in an honest machine's place, so that much is forgiven."""


class Setback(NamedTuple):
    machine: Seat
    kind: Literal["foul", "junk", "marker", "stray"]
    """A foul is signed by the machine, and junk is not.

    A stray is a marker that nobody signed, or that was not signed over the steps before it.
    """
    cause: Refusal
    redeal: bool = False
    """The marker asks for a new deal."""


@dataclass(frozen=True)
class Loss:
    """Why a machine is out of the game."""

    cause: Refusal
    blamed: bool


class RollCall:
    """Every machine says which others it has given up on. One that answers is never given up."""

    def __init__(self, machines: Sequence[Seat], markers: Sequence[Setback]) -> None:
        self.awaited = tuple(machines)
        self.accused = tuple(marker.machine for marker in markers)
        self.redeal = any(marker.redeal for marker in markers)
        self._machines = self.awaited
        self._votes: dict[Seat, set[Seat]] = {}

    def ask_again(self, setbacks: Mapping[Seat, Setback]) -> None:
        """A stray has kept a machine from answering, which is not the same as its silence."""
        self.awaited = tuple(each for each in self.awaited if setbacks[each].kind == "stray")

    def accept(self, machine: Seat, gone: Any) -> None:
        self._votes[machine] = set(gone)
        self.awaited = tuple(other for other in self.awaited if other != machine)

    def losses(self) -> dict[Seat, Loss]:
        """It takes most of those who answered. Blame takes most of the table, and so never one."""
        named = Counter(machine for gone in self._votes.values() for machine in gone)
        return {
            machine: Loss(Refusal("given_up"), blamed=2 * named[machine] > len(self._machines))
            for machine in self._machines
            if machine not in self._votes and 2 * named[machine] > len(self._votes)
        }


class Repair:
    """Runs the dealer's chores while the game waits, as an Engine runs the rules."""

    def __init__(self, script: Script[None]) -> None:
        self.step: Step = HALT
        self.awaited: tuple[Seat, ...] = ()
        self._script = script
        self._advance(None)

    def accept(self, machine: Seat, answer: Any) -> None:
        self._answers[machine] = answer
        self.awaited = tuple(other for other in self.awaited if other != machine)
        if not self.awaited:
            self._advance(self._answers)

    def _advance(self, answers: Any) -> None:
        self._answers: dict[Seat, Any] = {}
        try:
            self.step = self._script.send(answers)
        except StopIteration:
            self.step = HALT
        self.awaited = self.step.seats


class Umpire:
    """Judges each step's setbacks. All machines see the same ones, so all judge alike."""

    def __init__(self) -> None:
        self.roll_call: RollCall | None = None
        self._junk: Counter[Seat] = Counter()

    def judge(
        self, setbacks: Mapping[Seat, Setback], machines: Sequence[Seat]
    ) -> tuple[dict[Seat, Loss], bool]:
        """The machines that are now out, and whether the table has asked for a new deal."""
        held = self.roll_call
        if held:
            held.ask_again(setbacks)
        losses = held.losses() if held and not held.awaited else {}
        redeal = bool(held and held.redeal and losses)
        in_order = [setbacks[seat] for seat in sorted(setbacks)]
        self._junk.update({each.machine for each in in_order if each.kind == "junk"})
        for machine, kind, cause, _redeal in in_order:
            if kind == "foul":
                losses[machine] = Loss(cause, blamed=True)
            elif kind == "junk" and self._junk[machine] > MOST_JUNK:
                losses.setdefault(machine, Loss(Refusal("junk_repeated"), blamed=True))
        markers = [each for each in in_order if each.kind == "marker"]
        if losses or not (held and held.awaited):
            self.roll_call = None
        if markers and not (held or losses):
            self.roll_call = RollCall(machines, markers)
        return losses, redeal
