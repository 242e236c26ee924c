"""Line-by-line prompts, in a pseudo-terminal and through pipes."""

import re
import signal
import time

import pytest

from client.core.stored import KnownRoom
from client.files import settings
from client.files.storage import FileStorage
from engine.games import NAMES
from tests.support.games import variants_of
from tests.support.terminal import CTRL_C, ENTER, Terminal

PLAY = ("play", "--plain", "--seed", 1, "--name", "[bold]x", "--level", "easy")
CTRL_D = "\x04"


def first_card(terminal):
    terminal.wait_for("Your turn")
    return re.findall(r"Your hand: (\S+)", terminal.text)[-1]


def test_the_table_shows_the_hand_by_rank_the_counts_the_pile_and_a_call():
    with Terminal(*PLAY, "--pace", "instant", size=(100, 60)) as terminal:
        card = first_card(terminal)
        hand = re.search(r"Your hand: (.*)", terminal.text)[1].split()
        ranks = [card[:-1] for card in hand]
        assert ranks == sorted(ranks, key=[*"23456789", "10", *"JQKA"].index)
        assert "[bold]x 13, Badger 13, Heron 13, Lynx 13" in terminal.text
        assert re.search(r"Pile: 0\. .*: 2", terminal.text)
        terminal.send(card + ENTER)
        terminal.wait_for("Call or pass")
        terminal.send("c" + ENTER)
        terminal.wait_until(lambda: re.search(r"(?s)\bc\n.*call.*[♣♦♥♠].*picks? up", terminal.text))


def test_keys_typed_before_a_prompt_do_not_answer_it():
    with Terminal(*PLAY, "--pace", "instant", size=(100, 60)) as terminal:
        # One write, so the call is typed before its question and is half typed when that comes.
        terminal.send(f"{first_card(terminal)}{ENTER}ca")
        terminal.wait_for("Call or pass")
        terminal.send("help" + ENTER)
        terminal.wait_for("Read the rules")
        terminal.send("quit" + ENTER)
        assert terminal.wait_for_exit() == 0
        assert "You call" not in terminal.text


def test_a_line_typed_before_the_program_is_ready_is_dropped():
    with Terminal(*PLAY) as terminal:
        terminal.send("quit" + ENTER)
        terminal.wait_for("Your turn")
        terminal.send("rules" + ENTER)
        terminal.wait_for("Preset")


@pytest.mark.parametrize("command", [PLAY, ["--plain"]], ids=["game", "menu"])
@pytest.mark.parametrize(("key", "status"), [(CTRL_C, 130), (CTRL_D, 0)], ids=["^C", "^D"])
def test_an_interrupt_or_the_end_of_input_leaves_quietly(command, key, status):
    with Terminal(*command) as terminal:
        terminal.wait_for("Your turn", "Your choice")
        terminal.send(key)
        assert terminal.wait_for_exit() == status
        assert "Traceback" not in terminal.output


def test_a_game_ends_with_a_rematch_on_offer_and_steps_back_in_replay():
    with Terminal(*PLAY, "--pace", "instant", "--option", "limit=1") as terminal:
        terminal.send(first_card(terminal) + ENTER)
        terminal.wait_for("Type rematch")
        assert "Games won: [bold]x " in terminal.text
        assert "got away" in terminal.output
    with Terminal("replay", "--plain") as terminal:
        for typed, shown in (("", "1/"), (ENTER, "2/"), ("end" + ENTER, "fewest")):
            terminal.send(typed)
            terminal.wait_for(shown)
        terminal.send(f"2{ENTER}back{ENTER}")
        terminal.wait_until(lambda: re.search(r"1/\d+ .*\n>\s*$", terminal.text))


def test_silence_passes_only_for_a_player_who_has_set_a_bar():
    settings.remember(call_bar=2)
    with Terminal(*PLAY, "--pace", "instant", size=(100, 60)) as terminal:
        terminal.send(first_card(terminal) + ENTER)
        terminal.wait_for("Call or pass? (2 s)")
        terminal.wait_for("claims a four")


def test_a_lesson_has_a_guide_and_ends_with_the_way_to_a_real_game(party):
    game = party.run("learn", "CHEAT")
    game.type("?\nk\n2\np\nk\nc\np\n8")
    for text in ("Step 1 of 6: play S2", "What you can do now", "goes on with", "play cheat"):
        game.says(text)
    assert game.wait() == 0


def test_a_killed_game_against_bots_is_resumed_from_the_menu():
    with Terminal(*PLAY, "--pace", "instant", size=(100, 60)) as terminal:
        terminal.send(first_card(terminal) + ENTER)
        terminal.wait_for("Call or pass")
        terminal.child.kill(signal.SIGKILL)
    with Terminal("--plain", "--pace", "instant", size=(100, 60)) as terminal:
        steps = {"Resume a game": "resume", "1. Cheat, ": "", "Call or pass": "undo"}
        for question, answer in steps.items():
            terminal.wait_for(question)
            terminal.wait_until(lambda: terminal.text.rstrip().endswith((":", ">")))
            terminal.send(answer + ENTER)
        terminal.wait_for("[bold]x 13, Badger 13")


def test_a_reaction_is_a_word(party):
    game = party.run(*PLAY)
    game.type("react boo\nREACT Wow")
    game.says("The reactions are: ha, hmm")
    game.says("<[bold]x> Wow!")


def test_a_host_shows_the_bluffs(party):
    ann = party.host("Ann", "--show-bluffs")
    assert ann.expect("room")["show_bluffs"]
    ann.type("bluffs maybe\nbluffs OFF")
    assert "bluffs on" in ann.expect("error")["message"]
    ann.expect("room", where=lambda line: not line["show_bluffs"])


def test_the_menu_asks_again_and_leads_to_a_game(party):
    menu = party.run()
    menu.type("help\n9\nplay\nDURAK")
    menu.says("Type your answer")
    menu.says("Type a number from 1 to 5")
    menu.says("Your hand")


def test_the_menu_offers_a_person_the_presets_and_remembers_the_choice():
    with Terminal("--plain") as terminal:
        for question, answer in (("1. Play", ""), ("Which game", ""), ("Which preset", "classic")):
            terminal.wait_for(question)
            terminal.wait_until(lambda: terminal.text.rstrip().endswith(":"))
            terminal.send(answer + ENTER)
        terminal.wait_for("Cheat, cards=4")
    assert settings.load().presets == {"cheat": "classic"}


def test_the_menu_resumes_a_game_that_was_interrupted(party):
    ann = party.host("Ann", "--start-at", 2, "--bots", 1, home="home")
    hand = ann.expect("prompt")["view"]["hand"]
    ann.kill()
    menu = party.run("--ascii")
    menu.type("friday")
    shown = menu.says("Your hand")["text"].split()[2:]
    assert [card[-1].upper() + card[:-1] for card in shown] == hand


def test_a_lan_lobby_names_the_command_for_friends_elsewhere(party):
    ann = party.run("host", "friday", "--plain", "--bind", "127.0.0.1", "--port", 0)
    assert ann.says("Only on this network")["text"].endswith("python3 cheat.py firebase deploy")


@pytest.mark.parametrize("name", NAMES)
def test_every_game_is_told_to_its_end_in_ascii(party, name):
    seats, options = variants_of(name)[0]
    flags = [f"--option={key}={value}" for key, value in options.items()]
    flags += ["--bots", seats - 1, "--level", "easy", "--autoplay", "easy", "--ascii"]
    game = party.run("play", name, "--seed", 1, *flags)
    assert (game.wait(), game.stderr) == (0, "")
    assert game.lines[-1]["text"].startswith("The record is in")
    assert all(line["text"].isascii() for line in game.lines)


def test_quitting_a_room_offers_a_bot_in_the_players_language(party):
    ann = party.host("Ann", "--start-at", 2, "--game", "pedrosky", "--option", "limit=1", auto=True)
    invite = ann.expect("room")["invite"]
    with Terminal("join", invite, "--plain", "--lang", "es", "--pace", "instant") as terminal:
        terminal.wait_for("¿Cómo te llamarán los demás?")
        terminal.send("Inés" + ENTER)
        terminal.wait_for("Inés 0", "Inés:", "Inés 4", "Elige")
        terminal.send("quit" + ENTER)
        terminal.wait_for("[1 ")
        terminal.send("SI" + ENTER)
        assert terminal.wait_for_exit() == 0
    assert ann.result()["reason"] == "limit"


def test_a_translated_question_names_the_words_to_type(party):
    game = party.run("play", "blackjack", "--option", "mode=casino", "--lang", "ru")
    assert not game.says("[bet]")["text"].isascii()


def test_the_menu_says_who_is_in_a_room_while_it_waits_and_a_number_enters(party):
    ann = party.host("Ann")
    invite = ann.expect("room")["invite"]
    FileStorage().save_known(KnownRoom(3, "", "r" + "0" * 32, time.time(), None, invite, "Bo"))
    with Terminal("--plain") as terminal:
        terminal.wait_for("6. friday - Looking...")
        terminal.wait_for("6. friday - Here now: Ann")
        terminal.send("6" + ENTER)
        ann.expect("room", players=["Ann", "Bo"])


def test_review_reads_a_mistake_aloud_and_play_goes_on_from_it():
    rules = "--option", "limit=1", "--option", "cards=4", "--bots", 1
    with Terminal(*PLAY, *rules, "--pace", "instant", size=(200, 100)) as terminal:
        terminal.wait_for("Your turn")
        hand = re.findall(r"Your hand: (.*)", terminal.text)[-1].split()
        terminal.send(hand[-1] + ENTER)  # One card and a lie, where four could go.
        terminal.wait_for("Type review")
        terminal.send("review" + ENTER)
        terminal.wait_for("Mistake 1 of 1", f"Your move: play {hand[-1]}", "Better: ", "Type one")
        terminal.send("play" + ENTER)
        terminal.wait_until(lambda: "Your turn" in terminal.text.partition("your statistics")[2])
        assert re.findall(r"Your hand: (.*)", terminal.text)[-1].split() == hand
        terminal.send("quit" + ENTER)
        assert terminal.wait_for_exit() == 0
