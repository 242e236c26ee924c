"""The rules of Mighty, its moves, its options and its refusals, in words."""

from client.i18n import N_
from client.present.presenter import PASS, OptionWords, Preset, Verb

RULES = (
    N_(
        "Five play, with 52 cards and a joker: ten each, and a kitty of three face down. Aces "
        "are high. The twenty 10s, Js, Qs, Ks and As are worth a point each. One player promises "
        "to win most of them, with a secret friend, and the others try to prevent it."
    ),
    N_(
        "The mighty is the ace of spades, or the ace of diamonds when spades are trump. The "
        "joker-call card is the 3 of clubs, or the 3 of spades when clubs are trump. Each still "
        "belongs to its suit. The joker belongs to none, and is never a trump."
    ),
    N_(
        "Bidding. In turn, name a trump and a number of points up to 20, or pass and drop out. "
        "The minimum is 13, and no trump may open one lower. Each bid must be higher than "
        "the last, but no trump may equal a suit. The last bidder left is the declarer, and 20 "
        "at no trump ends the bidding at once. If all pass, the minimum falls by one and all "
        "bid again. If all pass once more, the cards are dealt again."
    ),
    N_(
        "The declarer takes the kitty, puts any three cards away unseen, and confirms the trump "
        "or changes it. A change raises the bid by 1 for no trump and by 2 for a suit, and may "
        "not take it past 20."
    ),
    N_(
        "Everyone then keeps their hand or claims a misdeal. To claim one you must show a hand "
        "with at most one point card besides the mighty. The deal starts afresh, with no score."
    ),
    N_(
        "The declarer calls a friend: whoever holds a named card, whoever wins the first trick, "
        "or nobody. A card's holder stays secret until it is played. A declarer who names a card "
        "of their own, even one put away, or who wins that first trick, is alone."
    ),
    N_(
        "The declarer leads the first of ten tricks, but not with a trump unless they hold "
        "nothing else. Whoever wins a trick leads the next. Follow suit if you can; otherwise "
        "play anything. The mighty and the joker may be played at any time, and if the mighty "
        "is your only card of the suit led, you must play one of them. Whoever leads the joker "
        "names the suit to follow, or none."
    ),
    N_(
        "After the first trick, the joker-call card may be led with a call. Whoever has the "
        "joker must then play it, or the mighty if they have both."
    ),
    N_(
        "The mighty takes any trick. Next comes the joker, except in the first trick, in the "
        "last, and when called. Then the highest trump, and then the highest card of the suit "
        "led. If a powerless joker was led and none of these fell, the highest spade wins, or "
        "failing that the highest heart, diamond or club."
    ),
    N_(
        "The declarer's side counts the point cards in its tricks and those put away. If it "
        "reaches the bid it wins, and the unit is the points over the bid, plus twice what the "
        "bid was over the minimum. If not, the defenders win, and the unit is the points short. "
        "The unit doubles for each of: no trump, calling no friend, all 20 points, fewer than 10."
    ),
    N_(
        "When the bid is made, each defender pays one unit, the friend gets one, and the "
        "declarer gets two, or four if alone. When it fails, the same is paid the other way."
    ),
)

VERBS = {
    "bid": Verb(
        "b",
        N_("make a bid"),
        "bid S 14",
        N_("Name a trump, and how many of the 20 points you will win."),
        typing=N_("The trump is S, H, D or C, or N for none."),
    ),
    "pass": PASS,
    "discard": Verb("", N_("put away"), "discard C2 C3 D4", N_("Put three cards away.")),
    "trump": Verb("t", N_("name the trump"), "trump S", N_("Confirm the trump, or change it.")),
    "keep": Verb("k", N_("keep the hand"), "keep", N_("Play on with these cards."), formality=True),
    "misdeal": Verb("m", N_("misdeal"), "misdeal", N_("Show a weak hand, for a new deal.")),
    "friend": Verb(
        "f",
        N_("call a friend"),
        "friend SA",
        N_("Name any card, the winner of the first trick, or nobody."),
        typing=N_("For those two, say friend first or friend none. NF is short for none."),
    ),
    "play": Verb(
        "",
        N_("play"),
        "play H9",
        N_("Play a card."),
        typing=N_(
            "Lead the joker with play JK S, and call it with play C3 call, or with JC if you hold "
            "no jack of clubs."
        ),
    ),
}

OPTIONS = {
    "deals": OptionWords(
        N_("Deals"),
        N_("Deals in a match, which the highest total wins. The first bidder moves round."),
    ),
    "minimum": OptionWords(
        N_("Lowest bid"), N_("The lowest opening bid in a suit. It falls by one when all pass.")
    ),
    "misdeal": OptionWords(
        N_("Misdeals"), N_("Whether a hand with at most one point card may ask for a new deal.")
    ),
    "limit": OptionWords(
        N_("Redeal limit"),
        N_("After this many redeals in a row, a deal counts as played. 0 is no limit."),
    ),
    "misdeal_at": OptionWords(
        N_("When to claim a misdeal"),
        N_("Before the bidding, the mighty is the ace of spades."),
        {"contract": N_("after the contract"), "deal": N_("before the bidding")},
    ),
}

PRESETS = {
    "one-deal": Preset(N_("One deal"), {}),
    "five-deals": Preset(N_("Five deals"), {"deals": "5"}),
    "high-bids": Preset(N_("High bids, no misdeals"), {"minimum": "15", "misdeal": "off"}),
    "club": Preset(
        N_("Club table"),
        {"deals": "5", "misdeal_at": "deal"},
        N_("Five deals, with misdeals claimed before the bidding."),
    ),
}

REFUSALS = {
    "deal_empty_hand": N_("Every player needs at least one card."),
    "not_a_trump": N_("'{word}' is not a suit. Say S, H, D or C, or N for none."),
    "bid_too_high": N_("No bid can be higher than {most}."),
    "bid_too_low": N_("That bid is too low: it takes at least {least}."),
    "bid_no_trump_only": N_("The only bid left is N {most}."),
    "discard_count": N_("The number of cards to put away is {count}."),
    "trump_too_dear": N_("That would raise the bid to {points}, and the most is {most}."),
    "misdeal_too_strong": N_("A misdeal needs at most one point card besides the mighty."),
    "false_misdeal": N_("{seat} claimed a misdeal with too many point cards."),
    "one_card": N_("Play exactly one card."),
    "trump_lead": N_("The first lead cannot be a trump while you hold anything else."),
    "follow_suit": N_("You must follow suit. You may play: {cards}."),
    "joker_called": N_("The joker is called: play it, or the mighty if you have it."),
    "no_joker_call": N_("The joker is called only by leading {card}, after the first trick."),
    "joker_needs_suit": N_("Name the suit to follow, or N for none, as in: play JK S"),
    "only_led_joker": N_("Only a joker that leads names a suit."),
    "revoke": N_("{seat} revoked: they held {card} back when the rules required it."),
}
