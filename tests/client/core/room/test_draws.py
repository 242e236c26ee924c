"""A game that nobody wins."""

from client.core.plans import Setup


def test_a_draw_in_a_room_is_nobodys_win(friends):
    """With no ante and no bets, no chips can change hands."""
    ann, bo, *_ = friends
    setup = Setup("blackjack", {"rounds": "1", "ante": "0", "max_bet": "0"})
    friends.gather(ann, bo, setup=setup)
    over = friends.play(ann, bo)
    assert over.outcome.winners == (0, 1)
    assert [standing.wins for standing in over.standings.season] == [0, 0]
    assert [result.won for result in ann.machine.results.values()] == [False]
