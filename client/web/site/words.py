"""The words that the page needs before its Engine has loaded, or if it never does."""

from client.i18n import N_

WORDS = {
    "title": N_("Cheat"),
    "tagline": N_("A card room in which nobody can read another's hand."),
    "invited": N_("You are invited to {room}"),
    "name": N_("Your name"),
    "join": N_("Join"),
    "watch": N_("Just watch"),
    "loading": N_("Fetching the cards..."),
    "returning": N_("Going back to your seat..."),
    "joining": N_("You will be seated as soon as the cards are here."),
    "again": N_("Try again"),
    "elsewhere": N_("Your seat is open in another tab."),
    "here": N_("Play here instead"),
    "old": N_(
        "This browser is too old for Cheat. Update it, or open the link in a recent Chrome, "
        "Firefox or Safari."
    ),
    "unloaded": N_("The game could not be loaded. Check the connection."),
    "crashed": N_("Something went wrong. Your seat is kept."),
    "share": N_("Share the link"),
    "copied": N_("The link is copied. Paste it into your group's chat."),
    "say": N_("Say something"),
    "send": N_("Send"),
    "less": N_("Less"),
    "more": N_("More"),
    "previous": N_("Previous step"),
    "next": N_("Next step"),
    "step": N_("Step"),
    "close": N_("Close"),
    "react": N_("React"),
    "hand": N_("Your hand"),
    "table": N_("The table"),
    "scores": N_("The scores"),
    "story": N_("The story of the game"),
    "log": N_("What has happened"),
}
