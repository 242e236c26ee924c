"""What a player can say with one key. Only the keys travel, so all read their own language."""

from client.i18n import N_

REACTIONS = {
    "ha": N_("Ha!"),
    "hmm": N_("Hmm..."),
    "wow": N_("Wow!"),
    "oops": N_("Oops!"),
    "nice": N_("Well played!"),
}
