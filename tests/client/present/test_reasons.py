"""In the games that are reviewed by a hint's reason, what a reason states as a fact is so."""

from functools import cache
from itertools import islice
from types import SimpleNamespace

import pytest

from client.files.languages import languages, use_language
from client.i18n import _
from client.present.look import Look
from client.present.presenter import find_presenter
from engine.bots.bot import Advice, Turn
from engine.games.blackjack.totals import total
from engine.games.durak.state import beats, uncovered
from engine.games.ers import patterns_in
from engine.games.mighty.laws import POINT_CARDS, trick_winner
from engine.games.pedrosky.judge import value
from engine.review import Judgement
from models.card import card
from tests.support.games import PEOPLE, turns, variants_of


def only(at):
    return len(at.moves) == 1


def no_pattern(at):
    return not patterns_in(at.view.top, at.view.first, at.view.patterns)


def is_weakest(at):
    def strength(face):
        return face.suit == at.view.trump, face.rank

    return strength(*at.move.cards) == min(map(strength, at.view.hand))


def cannot_beat(at):
    hand, trump = at.view.hand, at.view.trump
    return any(all(not beats(own, c, trump) for own in hand) for c in uncovered(at.view.pairs))


def takes_the_trick(at):
    return trick_winner(at.view.trick.followed(*at.move.cards)) == at.seat


# The other reasons are the bot's opinions, such as "it should be awkward to beat".
FACTS = {
    "war": {"there is nothing else to do": only},
    "ers": {
        "there is nothing else to do": only,
        "there is no pattern": no_pattern,
        "there is no pattern, so this burns a card": no_pattern,
    },
    "blackjack": {
        "no card can bust you": lambda at: total([*filter(None, at.view.hand), card("SK")]) <= 21,
        "at 21 or more you can only stand": lambda at: "hit" not in at.verbs,
    },
    "durak": {
        "it empties your hand": lambda at: {*at.move.cards} == {*at.view.hand},
        "several cards go at once": lambda at: len(at.move.cards) > 1,
        "you have no weaker card to lose": is_weakest,
        "it does the job without a trump": lambda at: at.move.cards[0].suit != at.view.trump,
        "you cannot beat it all": cannot_beat,
        "you have nothing to throw in": lambda at: "throw" not in at.verbs,
        "what you could throw is worth keeping": lambda at: "throw" in at.verbs,
    },
    "mighty": {
        "points that you put away count for you": lambda at: POINT_CARDS & {*at.move.cards},
        "it is the only card that you may play": lambda at: len({m.cards for m in at.moves}) == 1,
        "it risks no point of yours": lambda at: POINT_CARDS.isdisjoint(at.move.cards),
        "it draws out the others' trumps": lambda at: at.move.cards[0].suit == at.view.trick.trump,
        "it beats all that has been played": takes_the_trick,
    },
    "pedrosky": {
        "the card that you take is a low one": lambda at: value(at.view.drawn or at.view.table) < 5
    },
}


@cache
def positions(name):
    """Some of the legal moves at each question, since the bot might advise any."""
    found = []
    for count, options in variants_of(name)[:3]:
        for engine, seat in islice(turns(name, count, options, 3, "easy"), 200):
            if seat is not None:
                moves, view = Turn(engine, seat).moves, engine.view(seat)
                table = {"options": engine.options, "seat": seat, "view": view, "moves": moves}
                verbs = {move.verb for move in moves}
                tried = [*moves[:4], *moves[4:][-2:]]
                found += [SimpleNamespace(move=move, verbs=verbs, **table) for move in tried]
    return found


@pytest.fixture(params=languages())
def language(request):
    use_language(request.param)
    yield
    use_language("en")


@pytest.mark.parametrize("name", FACTS)
def test_a_reason_that_states_a_fact_is_true(name, language):
    facts = {_(reason).lower() + ".": holds for reason, holds in FACTS[name].items()}
    presenter, said = find_presenter(name), set()
    for at in positions(name):
        judgement = Judgement(0, 0, False, at.view, at.move, Advice(at.move), ())
        sentence = presenter.justify(judgement, at.options, Look(PEOPLE))
        assert not sentence[0].islower()
        if holds := facts.get(sentence.lower()):
            assert holds(at), sentence
            said.add(sentence.lower())
    assert said == set(facts)
