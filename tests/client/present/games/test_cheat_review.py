"""Each sentence of Cheat's review is read back, in every language, and held against the table."""

import ast
import re
from collections import Counter
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from client.files.languages import languages, use_language
from client.i18n import _, ngettext
from client.present.games.cheat import PRESENTER, review
from client.present.games.cheat.words import claimed
from client.present.look import Look
from engine.games.cheat import Discard, Play, Skip, is_lie, is_true
from engine.record import Replay, record_of
from engine.review import judge
from models.card import rank_name
from tests.support.games import PEOPLE, Puzzle, finished

LOOK = Look(PEOPLE)
GAMES = [
    (3, {"cards": 3, "deck": 36, "limit": 30}, "normal"),
    (4, {"cards": 4, "deck": 36, "ranks": "same", "fours": "discard", "limit": 25}, "normal"),
    (3, {"cards": 4, "ranks": "same", "jokers": 1, "limit": 25}, "random"),
    (3, {"cards": 2, "callers": "first", "limit": 25}, "random"),
]
DEAD_END = "0 play H7, 1 pass, 2 pass, 1 play D3, 2 pass, 0 pass, 2 play C4, 0 pass, 1 pass"
PUZZLES = [
    (["S2 H9 H10 HJ", "S3 S9", "D4 D5 D7"], {}, ["0 play S2", "1 call"]),
    (
        ["H7 SK SQ", "D3 D6 D9 DQ", "C4 C7 C10 CK"],
        {},
        [*DEAD_END.split(", "), "0 play SK"],
    ),
    (["S2 H2", "D3"], {"cards": 2}, ["0 play S2"]),
    (["S2", "D3 D4"], {}, ["0 play S2", "1 pass"]),
    (["S7 H7 D7 C7 S8", "D3"], {"fours": "discard"}, ["0 play S8"]),
    (["S3 H3 S9 S8", "H9 H8 H7"], {"cards": 2}, ["0 play S3 H3", "1 pass", "1 play H9", "0 pass"]),
    (
        ["S3 H3 D3 S8", "H9 H8 H7"],
        {"cards": 2},
        ["0 play S3 H3", "1 pass", "1 play H9 H8", "0 pass"],
    ),
    (["S3 H3 D3 S8", "H9 H8 H7"], {"cards": 2}, ["0 play S8", "1 pass", "1 play H9 H8", "0 pass"]),
]


@cache
def positions():
    """Each judgement, with the facts of its position. They come from the engine, not the bot."""
    engines = [finished("cheat", count, options, 0, level) for count, options, level in GAMES]
    engines += [Puzzle("cheat", hands, **o).play(*moves).engine for hands, o, moves in PUZZLES]
    found = []
    for record in map(record_of, engines):
        for seat in range(len(record.players)):
            replay = Replay(record)
            replay.engine.start()
            own = ((move, listed) for mover, move, listed in replay.preview() if mover == seat)
            judged = filter(None, judge(record, seat))
            for _move, listed in own:
                if listed or not replay.engine.answers:
                    variants = with_rarer_advice(next(judged), replay.engine.state)
                    found += [facts_of(each, replay.engine.state, seat) for each in variants]
    return found


def with_rarer_advice(judgement, state):
    """A sentence must hold whatever the bot advises, so it is also tried on a skip and a part."""
    played, moves = judgement.played, [judgement.advice.move]
    if isinstance(played, Play):
        moves += [Skip()] if state.following else []
        moves += [replace(played, cards=played.cards[1:])] if played.cards[1:] else []
    return [replace(judgement, advice=replace(judgement.advice, move=move)) for move in moves]


def facts_of(judgement, state, seat):
    hand, better, played = (
        state.hands[seat].cards_for(seat),
        judgement.advice.move,
        judgement.played,
    )

    def claim_of(move):
        return rank_name(move.claim or state.claims[0])

    def bluffs(move):
        return isinstance(move, Play) and is_lie(move.cards, claim_of(move))

    facts = SimpleNamespace(
        judgement=judgement,
        advice=judgement.advice,
        options=state.options,
        hand=hand,
        better=better,
        played=played,
        is_true=isinstance(better, Play) and not bluffs(better),
        is_bluff=bluffs(better),
        bluffed=bluffs(played),
        copies=state.options.copies + state.options.jokers,
        pile=len(state.pile),
    )
    if isinstance(better, Play):
        facts.count, facts.rank = len(better.cards), claim_of(better)
    elif better.verb in ("call", "pass"):
        last = state.played
        facts.count, facts.rank, facts.player = last.count, last.claim, last.seat
        facts.left = len(state.hands[last.seat])
        facts.held = sum(is_true(card, last.claim) for card in hand)
        own = [slot for play, slots in state.plays if play.seat == seat for slot in slots]
        facts.known = facts.held + sum(is_true(slot.known_face, last.claim) for slot in own)
    return facts


def cards(count):
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def near(text, chance):
    return abs(int(text) - 100 * chance) <= 5 and (int(text) == 100) == (chance == 1)


def among(text, some, others):
    """Whether these are some of the cards, and of ranks that the others have fewer of."""
    named = [card for card in some if LOOK.card(card) in text.split()]
    surplus = Counter(card.rank for card in some) - Counter(card.rank for card in others)
    return len(named) == len(text.split()) and Counter(card.rank for card in named) == surplus


FIELDS = {
    "name": lambda text, at: text == PEOPLE[at.player],
    "held": lambda text, at: int(text) == at.held,
    "known": lambda text, at: int(text) == at.known,
    "copies": lambda text, at: int(text) == at.copies,
    "all": lambda text, at: text == claimed(at.copies, at.rank),
    "set": lambda text, at: text == claimed(at.options.copies, at.better.cards[0].index),
    "claim": lambda text, at: text == claimed(at.count, at.rank),
    "left": lambda text, at: text == cards(at.left),
    "pile": lambda text, at: text == cards(at.pile),
    "chance": lambda text, at: near(text, at.advice.lie_chance),
    "risk": lambda text, at: near(text, at.advice.risk),
    "taken": lambda text, at: near(text, at.advice.risk_taken),
    "cards": lambda text, at: among(text, at.better.cards, ()),
    "shed": lambda text, at: among(text, at.better.cards, at.played.cards),
    "kept": lambda text, at: among(text, at.played.cards, at.better.cards),
}


def calls(at):
    return at.better.verb == "call"


def proven(at, known):
    certain = at.advice.lie_chance == 1 and is_lie(at.judgement.truth, at.rank)
    return calls(at) and known + at.count > at.copies and certain


# What each sentence asserts besides its fields, by some of its English words.
CLAIMS = {
    "could go at no risk": lambda at: (
        isinstance(at.better, Discard) and {*at.better.cards} <= {*at.hand}
    ),
    "none for a skip": lambda at: isinstance(at.better, Skip) and at.bluffed,
    "A skip could not": lambda at: isinstance(at.better, Skip),
    "You held {held}": lambda at: proven(at, at.held),
    "or had laid": lambda at: proven(at, at.known),
    "no cards left": lambda at: calls(at) and not at.left,
    "even a wrong call": lambda at: calls(at) and at.advice.wants_pile,
    "even being caught": lambda at: at.is_bluff and at.advice.wants_pile,
    "was down to": lambda at: calls(at) and at.left > 0,
    "enough to risk": calls,
    "only about": lambda at: at.better.verb == "pass" and at.advice.lie_chance < 0.5,
    "too little to gain": lambda at: at.better.verb == "pass" and at.advice.lie_chance < 1,
    "whole hand": lambda at: at.is_true and at.count == len(at.hand),
    "safely": lambda at: at.is_true and at.bluffed,
    "just as safe": lambda at: at.is_true and not at.bluffed and at.count < len(at.played.cards),
    "truthfully": lambda at: at.is_true,
    "for your play": lambda at: at.is_bluff and at.advice.risk < at.advice.risk_taken,
    "better to keep": lambda at: at.is_bluff and at.bluffed,
    "for later, and shedding": lambda at: at.is_bluff,
    "as well was worth": lambda at: at.is_bluff and at.count > len(at.played.cards),
    "could rid you": lambda at: at.is_bluff,
}


def sentences():
    nodes = ast.walk(ast.parse(Path(review.__file__).read_text()))
    return [
        node.args[0].value
        for node in nodes
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "_"
    ]


def pattern(sentence):
    text = re.escape(_(sentence)).replace(r"\{", "{").replace(r"\}", "}")
    numbers = re.sub(r"\{(held|known|copies|chance|risk|taken)\}", r"(?P<\1>\\d+)", text)
    return re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^,]+)", numbers))


@pytest.fixture(params=languages())
def language(request):
    use_language(request.param)
    yield
    use_language("en")


def test_every_sentence_is_true_of_its_position(language):
    patterns, said = {sentence: pattern(sentence) for sentence in sentences()}, set()
    for at in positions():
        text = PRESENTER.justify(at.judgement, at.options, LOOK)
        fitting = [sentence for sentence, each in patterns.items() if each.fullmatch(text)]
        sentence = max(fitting, key=len)
        (holds,) = (holds for words, holds in CLAIMS.items() if words in sentence)
        assert holds(at), text
        for field, value in patterns[sentence].fullmatch(text).groupdict().items():
            assert FIELDS[field](value, at), (field, text)
        said.add(sentence)
    assert said == set(patterns)
