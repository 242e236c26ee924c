"""The words for the refusals that all games share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from client.errors import Failure
from client.i18n import N_, _
from client.present.look import Look
from client.present.presenter import Presenter, find_presenter
from engine.refusal import Refusal
from models.card import Card
from models.player import tidy

WORDS = {
    # Reading a move
    "unreadable": N_("That is not a move here. You can: {verbs}."),
    "incomplete": N_("That move needs more. Type help to see an example."),
    "extra_word": N_("The move should end before '{word}'."),
    "ambiguous": N_("That could mean any of: {moves}."),
    "too_long": N_("A move has at most {most} characters."),
    "not_a_card": N_("'{word}' is not a card. Write one like H9, 10s or QD."),
    "not_a_number": N_("'{word}' is not a number."),
    "not_a_rank": N_("'{word}' is not a rank."),
    "not_a_suit": N_("'{word}' is not a suit. The suits are S, H, D and C."),
    "not_a_seat": N_("'{word}' does not name one player."),
    "rank_not_held": N_("There is no {rank} left in your hand to play."),
    "which_suit": N_("Say which one: {cards}."),
    # Making it
    "not_held": N_("{seat} does not hold {card}."),
    "named_twice": N_("{card} is named twice."),
    "slot_not_held": N_("{seat} does not hold those cards."),
    "out_of_turn": N_("It is not {seat}'s turn."),
    "answered": N_("{seat} has already answered."),
    "game_over": N_("The game is over."),
    # Setting up
    "game_unknown": N_("There is no game called '{name}'. The games are: {names}."),
    "level_unknown": N_("There is no level called '{name}'. The levels are: {names}."),
    "option_unknown": N_("This game has no option '{key}'. It has: {keys}."),
    "option_choice": N_("The option {key} takes one of: {choices}."),
    "option_number": N_("The option {key} takes a whole number from {least} to {most}."),
    "too_few": N_("Too few players: this game needs at least {least}, and has {count}."),
    "too_many": N_("Too many players: this game takes at most {most}, and has {count}."),
    "name_taken": N_("The name {name} is already at this table."),
    # Records
    "deal_missing": N_("The record has no deal."),
    "deal_hands": N_("The number of hands in the deal is {hands}, but of players {players}."),
    "deal_card": N_("The deal has {card} more often than this game's deck does."),
    "shuffle_differs": N_("A shuffle in the record lists other cards than those being shuffled."),
    "no_more_cards": N_("The game needs a shuffle that the record does not list."),
    # Entries from other machines
    "entry_malformed": N_("The entry is malformed."),
    "entry_oversized": N_("The entry is too large."),
    "entry_forged": N_("The entry is forged: its signature is wrong."),
    "bad_proof": N_("The entry has a bad proof ({part})."),
    "log_forked": N_("The log has forked: the entry is signed over a different history."),
    "log_altered": N_("The log was altered: the database first showed a different entry there."),
    "log_shortened": N_("The log was rolled back: the database has lost entries that it showed."),
    "given_up": N_("The table stopped waiting."),
    "junk_repeated": N_("Its entries could not be read, twice."),
    "denied": N_("{seat} had denied holding {card}."),
}


def explain(
    refusal: Refusal,
    presenter: Presenter[Any] | None,
    names: Sequence[str] = (),
    look: Look | None = None,
) -> str:
    """One line. Cards are written as they can be typed, unless `look` is of one who types none."""

    def spell(key: str, value: object) -> str:
        if isinstance(value, tuple):
            return ", ".join(spell(key, each) for each in value)
        if names and key == "seat" and isinstance(value, int):
            return names[value]
        if look and not look.typed and isinstance(value, Card):
            return look.card(value)
        return tidy(str(value)[:60])

    words = {**WORDS, **(presenter.refusals if presenter else {})}[refusal.code]
    return _(words).format(**{key: spell(key, value) for key, value in refusal.fields.items()})


@contextmanager
def explained(game: str | None = None) -> Iterator[None]:
    """Turn a Refusal that is met while setting up `game` into a Failure."""
    try:
        yield
    except Refusal as refusal:
        raise Failure(explain(refusal, find_presenter(game) if game else None)) from None
