"""Egyptian Rat Slap in words and pictures."""

from dataclasses import replace

from client.present.games.ers import PRESENTER
from client.present.games.ers.words import NAMES, SKETCHES
from client.present.look import Look
from engine.dealing.open import Layout, StackedDealer
from engine.games.ers import PATTERNS, Challenged, Flip, Flipped, Slap, Taken
from engine.moves import Pass
from tests.support.games import PEOPLE, new_engine, turns
from tests.support.tables import both_sizes, drawn_table, picture_of

LOOK = Look(PEOPLE[:2], 0)


class Watched:
    """A game that keeps the view that went with each event."""

    def __init__(self, hands, **options):
        dealer = StackedDealer([Layout([hand.split() for hand in hands])])
        self.engine = engine = new_engine("ers", len(hands), options, dealer)
        self.views = []
        engine.start(lambda event, to: self.views.append((event, engine.view(0))))


def flipped(hands, seats, **options):
    """A game in which the last of these flips may still be slapped."""
    game = Watched(hands, **options)
    for seat in seats:
        race(game, {})
        game.engine.play(seat, Flip())
    return game


def race(game, times):
    """The last event and its view, once the seats in `times` have slapped."""
    for seat in game.engine.awaited if Slap in game.engine.step.kinds else ():
        game.engine.play(seat, Slap(times[seat]) if seat in times else Pass())
    return game.views[-1]


def drawn(view, size):
    """In ASCII, where a rank is one character however large the card is."""
    return drawn_table("ers", view, replace(LOOK, ascii=True), size)


def test_every_pattern_has_a_name_and_a_sketch():
    assert list(NAMES) == list(SKETCHES) == list(PATTERNS)


@both_sizes
def test_a_pattern_is_drawn_like_any_other_pile(size):
    views = [flipped(["S8 S2", f"H{rank} H2"], [0, 1]).engine.view(0) for rank in (8, 9)]
    double, plain = (picture_of("ers", view, replace(LOOK, ascii=True), size) for view in views)
    for left, right in zip(double, plain, strict=True):
        assert (left.plain, left.spans) == (right.plain.replace("9", "8"), right.spans)


@both_sizes
def test_four_cards_and_the_first_can_be_read(size):
    hands = ["S8 S2 S3 S5", "H9 H10 C6 H5"]
    view = flipped(hands, [0, 1, 0, 1, 0, 1], slaps="all").engine.view(0)
    row = next(line for line in drawn(view, size).splitlines() if "10" in line)
    ranks = row.replace("|", " ").split()
    assert (ranks[0], ranks[-4:]) == ("8", ["2", "10", "3", "6"])


@both_sizes
def test_the_top_card_never_moves(size):
    places = set()
    for count in range(1, 8):
        ranks = [*"234689"[: count - 1], "10"]
        hands = [" ".join(f"S{rank}" for rank in [*ranks[seat::2], "JQ"[seat]]) for seat in (0, 1)]
        view = flipped(hands, [turn % 2 for turn in range(count)]).engine.view(0)
        lines = drawn(view, size).splitlines()
        places.add((len(lines), *next((y, x.find("10")) for y, x in enumerate(lines) if "10" in x)))
    assert len(places) == 1


@both_sizes
def test_the_tries_show_with_the_card_and_during_a_burn(size):
    game = flipped(["SK S2", "H3 H4 H5"], [0])
    assert "3 tries left" in drawn(game.engine.view(0), size)
    race(game, {1: 400})
    assert "3 tries left" in drawn(game.engine.view(0), size)
    assert PRESENTER.badge(game.engine.view(0), 1, LOOK).note == "owes 3"
    assert "3 tries" in PRESENTER.question(game.engine.view(1), ["flip"], LOOK)


@both_sizes
def test_a_slap_shows_who_why_and_how_soon(size):
    event, view = race(flipped(["S8 S2", "H8 H2"], [0, 1]), {0: 512, 1: 430})
    picture = drawn(view, size)
    assert all(part in picture for part in ("Bo takes 2 cards", "430 ms", "512 ms", "####"))
    told = "Bo slaps and takes 2 cards: a double. (Bo 430 ms, Ann 512 ms)"
    assert PRESENTER.tell(event, LOOK) == told
    assert [list(PRESENTER.tally(event, seat)) for seat in (0, 1)] == [[], ["slaps_won"]]


@both_sizes
def test_the_times_of_a_record_that_has_none_are_left_out(size):
    event, view = race(flipped(["S8 S2", "H8 H2"], [0, 1]), {0: 0, 1: 1})
    assert " ms" not in drawn(view, size) + PRESENTER.tell(event, LOOK)


def test_the_pile_takes_half_of_the_table():
    view = flipped(["S8 S2 S3", "H9 H10 H5"], [0, 1, 0, 1]).engine.view(0)
    rows = [row for row in drawn(view, (50, 20)).splitlines() if row.count("|") > 5]
    assert len(rows) == 7
    assert len(rows[0][1:-1].strip()) > 30


def test_a_line_is_enough_to_judge_a_flip():
    game = flipped(["S8 S2 S3", "H9 H10 H5"], [0, 1, 0, 1, 0], slaps="all")
    told = PRESENTER.tell(game.views[-1][0], LOOK)
    assert told == "Ann flips 3♠ onto 10♥ 2♠ 9♥. First card: 8♠."


def test_a_player_with_no_cards_is_out_only_once_barred():
    game = flipped(["S8", "H9 H3"], [0])
    assert not PRESENTER.badge(game.engine.view(0), 0, LOOK).out
    event, view = race(game, {0: 400})
    assert PRESENTER.badge(view, 0, LOOK).out
    assert "may slap no more" in PRESENTER.tell(event, LOOK)


def test_nothing_holds_up_a_flip_or_its_race():
    events = []
    list(turns("ers", 2, {"limit": 60}, 1, "normal", lambda _, event, to: events.append(event)))
    pauses = {type(event): PRESENTER.pause(event) for event in events}
    assert pauses[Flipped] == pauses[Challenged] == 0 < pauses[Taken] <= 1
