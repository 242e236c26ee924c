"""The page behind `?`: what the player can do now, and what beats or scores what."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from client.i18n import _
from client.present.look import Look
from client.present.presenter import Presenter
from engine.game import View
from engine.options import Options


class Possibility(Struct, frozen=True):
    key: str
    """As `Verb.key`."""
    example: str
    help: str


class Guide(Struct, frozen=True):
    """It fits one small screen."""

    heading: str
    moves: tuple[Possibility, ...]
    facts: tuple[str, ...]


def guide(
    presenter: Presenter[Any], options: Options, view: View, verbs: Sequence[str], look: Look
) -> Guide:
    """`verbs` are those of the open question, if there is one."""
    offered = (presenter.verbs[verb] for verb in verbs)
    return Guide(
        _("What you can do now") if verbs else _("It is not your move."),
        tuple(Possibility(verb.key, verb.example, _(verb.help)) for verb in offered),
        tuple(presenter.facts(view, options, look)),
    )
