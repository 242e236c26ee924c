"""What a bot does in someone's seat is the bot's result, and not theirs."""

import json
from functools import partial

import pytest

from client.core import actions
from client.core.plans import Setup
from client.core.recording import recording_of
from client.core.standings import totals
from client.core.updates import Ask, Begun, CarriedOn, Over, Scene
from client.terminal.lines.json_lines import over_line
from models.decks import FRENCH
from tests.client.core.room.test_carrying_on import GAMES
from tests.simulator.world import Process


@pytest.fixture
def records(monkeypatch):
    kept, save = [], Process.save_game

    def keep(process, id, record, result):
        kept.append(record)
        return save(process, id, record, result)

    monkeypatch.setattr(Process, "save_game", keep)
    return kept


def wins(over):
    return {each.name for each in totals(over.standings.season) if each.wins}


def deal(friends, setup):
    """Cy does not answer, so that a bot has to."""
    ann, bo, cy, di = friends
    cy.plays = False
    friends.gather(ann, bo, cy, setup=setup)
    friends.deal(ann, bo, cy, di.join(watch=True))


def finish(friends, *people):
    friends.until(lambda: people[0].sees(Over), 3000)
    return friends.finish(*people)


@pytest.mark.parametrize("with_bot", [False, True], ids=["quit", "quit bot"])
@pytest.mark.parametrize("setup", GAMES[1:], ids=lambda setup: setup.game)
def test_a_result_names_the_bot_in_every_game(friends, records, setup, with_bot):
    ann, bo, cy, di = friends
    deal(friends, setup)
    cy.send(actions.Leave(bot=with_bot))
    over = finish(friends, ann, bo, di)
    names = ("Ann", "Bo", "Lynx")
    assert over.names == bo.sees(Over).names == di.sees(Over).names == names
    assert wins(over) == {names[seat] for seat in over.outcome.winners} - {"Lynx"}
    assert "Cy" not in repr((over.text, over.story))
    assert not any(cy.machine.results.values())
    for record in records:
        assert tuple(player.name for player in recording_of(record).begun.players) == names

    (carried,) = ann.run.all(CarriedOn)
    begun = ann.run.all(Begun)[0].after(carried)
    assert (begun.players[2].name, begun.stand_ins) == ("Lynx", {2: "Cy"})
    assert "Cy" in carried.text and "Lynx" in carried.text


def play_to_lose(person):
    """They lay four cards at a time, and call everyone but the seat that was Cy's."""

    def move():
        if ask := person.sees(Ask):
            call = "pass" if person.sees(Scene).view.player == 2 else "call"
            text = str(ask.moves[-1]) if "play" in ask.verbs else call
            person.run.press(person.run.screen.body.move, text)

    person.answer = lambda: person.world.later(1, move)


@pytest.mark.parametrize("with_bot", [False, True], ids=["quit", "quit bot"])
def test_a_bot_that_goes_out_first_wins_for_nobody(friends, with_bot):
    ann, bo, cy, di = friends
    play_to_lose(ann), play_to_lose(bo)
    deal(friends, Setup("cheat", {"cards": "4", "deck": "36"}))
    cy.send(actions.Leave(bot=with_bot))
    if not with_bot:
        friends.shown(ann, CarriedOn)
        friends.shown(cy.again(), Begun)
    over = finish(friends, ann, bo, di)
    assert over.text == "Lynx has no cards left, and wins!" == cy.sees(Over).text
    assert json.loads(json.dumps(over_line(over)))["text"] == over.text
    assert not wins(over)
    assert not any(cy.machine.results.values())


def answer_briskly(person):
    """Nobody calls until someone is out. A call then needs that player's machine."""
    ask = person.sees(Ask)
    someone_is_out = person.run.room.game.engine.state.out
    move = ("call" if someone_is_out else "pass") if "pass" in ask.verbs else str(ask.moves[-1])
    person.world.later(0.5, lambda: person.send(actions.Answer(ask.id, move)))


def test_one_who_has_gone_out_and_then_quits_keeps_their_win(friends, monkeypatch):
    monkeypatch.setattr("engine.games.cheat.laws.FRENCH", FRENCH[:16])  # Someone soon goes out.
    friends.use_serve()
    friends.gather(*friends, setup=Setup("cheat", {"cards": "2", "places": "on", "limit": "20"}))
    for person in friends:
        person.answer = partial(answer_briskly, person)
    friends.deal(*friends)
    state = friends.all[0].run.room.game.engine.state
    seat = friends.until(lambda: state.out, 3000)[0]
    first = friends.all[seat]
    first.send(actions.Leave())
    over = finish(friends, *(person for person in friends if person is not first))
    assert friends.all[seat - 1].run.all(CarriedOn)
    assert over.names[seat] == first.name
    assert wins(over) == {first.name}
