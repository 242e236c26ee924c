"""What a claim says about the cards behind it."""

from engine.games.cheat import CheatOptions, Played

NERVE = {"up": 1.0, "adjacent": 0.4, "free": 0.1, "same": 0.5}
"""How readily a claim is made without the cards. The more choice there is, the less."""


def nerve(options: CheatOptions, played: Played) -> float:
    """Nobody is ever made to lie about several cards, so each one more makes a lie rarer."""
    return NERVE[options.ranks] / 3.0 ** (played.count - 1)


def weigh(chance: float, evidence: float) -> float:
    """A chance, after its odds have been multiplied by `evidence`."""
    return chance * evidence / (chance * evidence + 1 - chance)
