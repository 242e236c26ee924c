"""Some simulated evenings, and proof that the simulator can fail."""

import pytest
from msgspec.structs import replace

from client.core.room import absences, chat, hosting, presence, room
from client.core.updates import Missing, Over, Scene
from tests.simulator.chance import shared_work, toy_group
from tests.simulator.evening import play_evening

EVENINGS = 24


@pytest.mark.parametrize("seed", range(EVENINGS))
def test_an_evening_goes_on_whatever_happens(seed):
    with toy_group():
        assert play_evening(seed).counts["games"]


def test_an_evening_with_real_cryptography():
    with shared_work():
        assert play_evening(2).counts["games"]


def test_a_seed_repeats_its_evening_exactly():
    with toy_group():
        first, second = (play_evening(5) for _time in range(2))
    assert first.story == second.story
    for one, other in zip(first.people, second.people, strict=True):
        assert one.run.all(Scene) == other.run.all(Scene)
        assert [*map(told, one.run.all(Over))] == [*map(told, other.run.all(Over))]


def told(over):
    return replace(over, story=over.story())


def host_never_resumes(monkeypatch):
    async def never(*details, typed):
        return False

    monkeypatch.setattr(hosting, "_resume", never)


def a_signal_gives_up_the_seat(monkeypatch):
    monkeypatch.setattr(room, "NoPlace", object)  # Whatever stops a room then counts as one.


def chat_is_sorted_by_its_keys(monkeypatch):
    """A key is made by the speaker's machine, so it says nothing of other people's lines."""
    monkeypatch.setattr(chat, "sorted", lambda lines: sorted(lines, key=lambda x: x[1]), False)


def silence_goes_unnoticed(monkeypatch):
    monkeypatch.setattr(presence.Presence, "_is_silent", lambda *details: False)


def everyone_seems_silent(monkeypatch):
    monkeypatch.setattr(presence.Presence, "_is_silent", lambda *details: True)


def no_countdown_is_shown(monkeypatch):
    monkeypatch.setattr(absences, "Missing", lambda *details: Missing(()))


@pytest.mark.parametrize(
    ("put_back", "complaint", "first"),
    [
        (host_never_resumes, "the host has a new room", 0),
        (
            a_signal_gives_up_the_seat,
            "seat was deleted|lost their chair|chair was taken",
            0,
        ),
        (chat_is_sorted_by_its_keys, "the chat is out of order", 0),
        (silence_goes_unnoticed, "is not told of", 10),
        (everyone_seems_silent, "is running, but shown away", 0),
        (no_countdown_is_shown, "nobody is told who has gone", 16),
    ],
)
def test_the_simulator_catches_a_fault_that_is_put_back(monkeypatch, put_back, complaint, first):
    """`first` is a seed that is known to meet the fault, or else 0."""
    put_back(monkeypatch)
    with toy_group(), pytest.raises(AssertionError, match=complaint):
        for seed in range(first, 100):
            play_evening(seed)
