"""Whatever is typed, filed or posted, nothing comes out but a Refusal that can be put in words."""

import os
from contextlib import contextmanager
from functools import cache
from itertools import islice

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from client.present.presenter import find_presenter
from client.present.refusals import explain
from engine.entry import SLOWEST_MS, Marker, sign
from engine.games import find_game
from engine.ledger import Memory, signing_key
from engine.record import Record, Replay, record_of
from engine.refusal import Refusal
from models.decks import FRENCH, SPANISH
from tests.support.games import PEOPLE, every_game, finished, short_variant, turns, variants_of
from tests.support.sealed import SealedRoom

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "20"))
"""For each game and parser. Set the variable for a deeper search."""

cards = st.sampled_from([*map(str, (*FRENCH, *SPANISH)), "??"])
numbers = st.integers(-2, 12) | st.integers(-(2**63), 2**63 - 1)
anything = st.recursive(
    st.none() | st.booleans() | numbers | st.floats() | cards | st.text(max_size=8),
    lambda parts: st.lists(parts, max_size=4) | st.dictionaries(st.text(max_size=3), parts),
    max_leaves=5,
)


@contextmanager
def only_refusals(name, count=None):
    try:
        yield
    except Refusal as refusal:
        assert explain(refusal, find_presenter(name), PEOPLE[:count])


@cache
def records(name):
    """A record of each variant, as JSON."""
    played = (finished(name, count, options, seed=0) for count, options in variants_of(name))
    return [msgspec.json.encode(record_of(engine)) for engine in played]


@cache
def sealed_game(name):
    count, options = short_variant(name)
    room = SealedRoom(name, count, options, bots=count - 2)
    room.run()
    return room


@cache
def moves(name):
    """Real moves, real moves with their words jumbled, and any text at all."""
    real = sorted({text for each in records(name) for _, text in read(each).moves})
    known = st.sampled_from(sorted({word for text in real for word in text.split()}))
    verbs = st.sampled_from(sorted(find_presenter(name).verbs))
    word = known | cards | numbers.map(str) | st.sampled_from(PEOPLE) | st.text(max_size=3)
    jumbled = st.builds(
        lambda *parts: " ".join([parts[0], *parts[1]]), verbs, st.lists(word, max_size=4)
    )
    return st.sampled_from(real) | jumbled | st.text()


def read(data):
    return msgspec.json.decode(data, type=Record)


def play_on(engine, seat, text):
    with only_refusals(engine.game.name, len(engine.players)):
        engine.read_public(seat, text)
    with only_refusals(engine.game.name, len(engine.players)):
        engine.play(seat, engine.read(seat, text))
        engine.view(seat)


@every_game
@settings(max_examples=EXAMPLES)
@given(data=st.data())
def test_moves(name, data):
    """Each text is tried at every turn of a game, and one that is legal is played."""
    count, options = data.draw(st.sampled_from(variants_of(name)))
    texts = data.draw(st.lists(moves(name), min_size=1, max_size=4))
    game = turns(name, count, options, data.draw(st.integers(0, 9)))
    for engine, seat in islice(game, data.draw(st.integers(1, 60))):
        for text in texts:
            with only_refusals(name, count):
                engine.prepare(seat or 0, engine.read(seat or 0, text))
    for text in texts:
        play_on(engine, (*engine.awaited, 0)[0], text)


def spoil(data, value, name):
    """A JSON value with one part of it changed, at any depth."""
    if isinstance(value, dict | list) and value and data.draw(st.integers(0, 4)):
        keys = [*value] if isinstance(value, dict) else range(len(value))
        key = data.draw(st.sampled_from(keys))
        value[key] = spoil(data, value[key], name)
        return value
    if isinstance(value, list):
        start, end = (data.draw(st.integers(0, len(value))) for _ in range(2))
        return value[:start] + value[end:]
    alike = {int: numbers, str: cards | moves(name)}
    return data.draw(alike.get(type(value), anything) | anything)


def replay(name, written):
    try:
        record = msgspec.convert(written, Record)
    except msgspec.ValidationError:
        return
    with only_refusals(name, len(record.players)):
        replay = Replay(record)
        replay.engine.start(lambda event, to: replay.engine.view(to))
        list(replay.play())
        replay.engine.digest()


@every_game
@settings(max_examples=EXAMPLES)
@given(data=st.data())
def test_records(name, data):
    witnessed = msgspec.json.encode(sealed_game(name).ledgers[1].record())
    written = msgspec.json.decode(data.draw(st.sampled_from([witnessed, *records(name)])))
    written["progress"] = data.draw(st.just([]) | st.lists(numbers, max_size=14))
    parts = [key for key in written if key not in ("format", "game")]
    for key in data.draw(st.lists(st.sampled_from(parts), max_size=2)):
        written[key] = spoil(data, written[key], name)
    replay(name, written)


@every_game
@settings(max_examples=EXAMPLES)
@given(data=st.data())
def test_puzzles(name, data):
    """Any few cards may be dealt, under any options. The first listed moves then play them."""
    written = msgspec.json.decode(data.draw(st.sampled_from(records(name))))
    listed, deal = find_game(name).options.listed(), written["deal"]
    for key in data.draw(st.lists(st.sampled_from([*listed]), max_size=2)):
        span = listed[key].span
        edges = [*listed[key].choices] or [span[0], span[1], span[-1]]
        written["options"][key] = data.draw(st.sampled_from(edges))
    deal["hands"] = [hand[: data.draw(st.integers(0, 3) | st.none())] for hand in deal["hands"]]
    deal["stock"] = deal["stock"][: data.draw(st.integers(0, 5) | st.none())]
    deal["trump"] = data.draw(st.sampled_from([None, "H", "n", "", "x"]))
    with only_refusals(name, len(written["players"])):
        engine = Replay(msgspec.convert(written, Record)).engine
        engine.start(lambda event, to: engine.view(to))
        for _ in range(40):
            for seat in engine.awaited[:1]:
                listed_moves = [*islice(engine.legal(seat), 20)]
                assert listed_moves, "a player is awaited, but has no move"
                engine.play(seat, listed_moves[engine.number % len(listed_moves)])


def entries(room, place, name):
    """What a store, or the machine that holds this place's key, could put there."""
    body = room.body(place)
    key = signing_key(room.seeds[room.ledgers[0].machines.of[place.seat]])
    purpose = room.ledgers[0]._purpose(b"answer", place)
    others = [room.body(other) for other in sorted(room.store) if other.seat == place.seat]
    cut = st.integers(0, len(body.proof))
    changes = {
        "move": st.sampled_from([other.move for other in others]) | moves(name),
        "slots": st.sampled_from([other.slots for other in others]) | st.lists(numbers, max_size=4),
        "proof": st.sampled_from([other.proof for other in others])
        | st.builds(lambda a, new, b: body.proof[:a] + new + body.proof[b:], cut, st.binary(), cut),
        "ms": st.integers(-1, SLOWEST_MS + 1),
    }
    changed = st.fixed_dictionaries({}, optional=changes)
    payloads = st.binary() | anything.map(msgspec.msgpack.encode)
    signed = changed.map(lambda changes: room.signed(place, body, **changes))
    junk = st.one_of(
        payloads.map(lambda payload: sign(key, purpose, payload)),
        st.builds(Marker, numbers, st.text() | st.just(room.store[place])),
        anything,
    )
    return st.integers(0, 2).flatmap(lambda kind: junk if kind == 2 else signed)


@every_game
@settings(max_examples=EXAMPLES)
@given(data=st.data())
def test_entries(name, data):
    room = sealed_game(name)
    places = sorted(room.store)
    place = data.draw(st.sampled_from(places[:80]))
    earlier = {other: room.store[other] for other in places if other < place}
    seen = {other: room.ledgers[0].memory.seen[other] for other in earlier}
    ledger = room.rejoined(0, Memory(seen=seen), earlier)
    ledger.receive(place, data.draw(entries(room, place, name)))
    assert ledger.advance()
    setbacks = *ledger._setbacks.values(), *ledger.losses.values(), *filter(None, [ledger.void])
    for setback in setbacks:
        assert explain(setback.cause, find_presenter(name), PEOPLE)
    assert place in ledger.memory.seen
    assert ledger.digest()
    assert read(msgspec.json.encode(ledger.record())).witness
