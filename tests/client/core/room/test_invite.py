import re
import shlex
from urllib.parse import quote

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from client.core.address import Address
from client.core.room.invite import OWN_PAGE, Invite, read_invite, room_name
from client.errors import Failure
from models.player import tidy

LAN = Address("http://192.168.1.5:8765")
FIREBASE = Address("https://cards.europe-west1.firebasedatabase.app", "AIza" + "Key_1-x" * 5)
PUBLIC = Address("https://www.cards.example")
IN_A_FOLDER = Address("https://www.cards.example/~Games/cheat")
PAGE = "https://cards.example/cheat/"
SECRET = "0123456789abcdef01234567"

addresses = st.sampled_from([LAN, FIREBASE, PUBLIC, IN_A_FOLDER, Address(f"{LAN.url}/cards")])
pieces = st.sampled_from(
    ["friday", "@", "+", SECRET, "%", "%40", "://", "/", ":", "[", "]", "1.2.3.4"]
)


@pytest.mark.parametrize(
    "pasted",
    [
        "friday@192.168.1.5:8765",
        "\ufeff friday@192.168.1.5:8765\r\n",
        "python3 cheat.py join friday@192.168.1.5:8765",
        "“friday@192.168.1.5:8765”",
        "friday@192.168.1.5:8765.",
        "friday@HTTP://192.168.1.5:8765/",
        "(friday@192.168.1.5:8765)",
        "cheat-cards join friday@192.168.1.5:8765 --name Bo",
        "[21:04] Ann: @bo come to friday@192.168.1.5:8765, we're starting!",
        "ann@example.com wrote:\n> friday@192.168.1.5:8765\n> see you",
        "[friday@192.168.1.5:8765](mailto:friday@192.168.1.5)",
        "**`friday@192.168.1.5:8765`**",
        "_friday@192.168.1.5:8765_",
        "👉friday@192.168.1.5:8765👈",
        "Заходи: «friday@192.168.1.5:8765»?",
        "房间：friday@192.168.1.5:8765快来",
    ],
)
def test_an_invite_is_read_as_it_is_pasted(pasted):
    assert read_invite(pasted) == Invite("friday", "", LAN)


@pytest.mark.parametrize(
    "mistyped", ["friday@", "friday@192.168.1.5:87x5", "friday@192.168.1.5:99999", "@192.168.1.5"]
)
def test_a_mistyped_invite_is_not_taken_for_another(mistyped):
    with pytest.raises(Failure, match=r"address|invite"):
        read_invite(mistyped)


def in_fragment(change):
    return lambda link: link.partition("#")[0] + "#" + change(link.partition("#")[2])


DELIVERIES = {
    "plus encoded": lambda link: link.replace("+", "%2B"),
    "plus as a space": lambda link: link.replace("+", " "),
    "plus as an encoded space": lambda link: link.replace("+", "%20"),
    "at encoded": lambda link: link.replace("@", "%40"),
    "hash encoded": lambda link: link.replace("#", "%23"),
    "encoded": in_fragment(lambda text: quote(text, safe="")),
    "encoded twice": in_fragment(lambda text: quote(quote(text, safe=""), safe="")),
    "tracked": lambda link: link.replace("#", "?utm_source=a@b.example:80&_gl=1*(x@y.example)#"),
    "tracked at the end": lambda link: link + "?utm_source=a@b.example:80&fbclid=x",
    "tracked with no question mark": lambda link: link + "&fbclid=x",
    "in angle brackets": lambda link: f"Come <{link}>, all",
    "wrapped in angle brackets": lambda link: f"<{link[:9]}\r\n> {link[9:27]}\n {link[27:]}> ok",
    "with its own target": lambda link: f"{link}<{link}> [{link}]({link}) <{link}|here>",
    "with punctuation": lambda link: f"(«{link}»)?!",
    "with dots": lambda link: f"{link}...",
    "in italics": lambda link: f"_{link}_",
    "with zero-width characters": lambda link: "\u200e" + "\u200b".join(link) + "\u200d\u2060",
    "with an encoded one": lambda link: link + "%E2%80%8B",
    "in capitals": lambda link: link[:21].upper() + link[21:],
    "with no scheme": lambda link: link.partition("//")[2],
    "in a mail": lambda link: f"ann@example.com wrote:\n> {link}\n> see you\nhttps://b.example/",
}
LINKS = [
    (Invite("friday", "", LAN), OWN_PAGE),
    (Invite("я и c++", SECRET, LAN), OWN_PAGE),
    (Invite("friday", SECRET, FIREBASE), PAGE),
    (Invite("friday", SECRET, PUBLIC), OWN_PAGE),
    (Invite("friday", SECRET, IN_A_FOLDER), OWN_PAGE),
]


@pytest.mark.parametrize("delivery", DELIVERIES)
@pytest.mark.parametrize(("invite", "page"), LINKS)
def test_a_link_joins_as_it_is_delivered(invite, page, delivery):
    assert read_invite(DELIVERIES[delivery](invite.link(page))) == invite


@pytest.mark.parametrize("line_break", ["\n", "\r\n> ", "=\r\n"])
@pytest.mark.parametrize(("invite", "page"), LINKS[1:])
def test_a_link_may_be_wrapped_anywhere(invite, page, line_break):
    link = invite.link(page)
    for at in range(len("http://"), len(link)):
        assert read_invite(f"Come:\n{link[:at]}{line_break}{link[at:]}\nAnn") == invite, at


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("friday@cards.example/cheat", "folder"),
        ("friday@192.168.1.5:8765/AIzaKey", "folder"),
        ("https://cards.example/#friday@cards.example/cheat/", "folder"),
        ("friday@cards.firebaseio.com/cheat/KEY", "API key"),
        ("https://cards.example/?from=bo@other.example:80", "not a whole invite"),
        ("https://cards.example/bo@other.example:80", "not a whole invite"),
        ("cards.example/?from=bo%40other.example:80", "not a whole invite"),
        ("https://cards.example:80@other.example/#friday", "@ before its host"),
        ("http://[cards/#friday", "not a whole invite"),
        ("friday@cards.example@other.example:80", "not a whole invite"),
        ("friday@cärds.example", "not a whole invite"),
        ("https://l.example/?u=http%3A%2F%2F192.168.1.5%3A8765%2F%23friday", "way of l.example"),
        ("https://l.example/?u=http://192.168.1.5:8765/#friday", "way of l.example"),
        ("ann@example.com wrote: https://l.example/go/http://192.168.1.5/#a", "way of l.example"),
        ("https://cards.example/rules#cheat then friday@192.168.1.5:8765", "more than one"),
        ("ann@example.com bo@other.example", "more than one"),
        ("http://192.168.1.5:8765/#fri\nday", "next line"),
        ("friday@cards.exam\nple", "next line"),
        (f"friday+{SECRET}@https://cards.example/che\nat", "next line"),
        (f"friday+{SECRET}@https://cards.exam\nple", "next line"),
        ("a%20b", "%20"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(pasted, cause):
    with pytest.raises(Failure, match=cause):
        read_invite(pasted)


@pytest.mark.parametrize(
    "pasted",
    [
        "http://192.168.1.5:8765/index.html#friday",
        "http://192.168.1.5:8765/bo@other.example:80/#friday",
        "http://192.168.1.5:8765/?from=bo@other.example:80#friday",
        "friday@192.168.1.5:8765?from=bo@other.example:80",
    ],
)
def test_a_path_or_a_query_names_no_other_host(pasted):
    assert read_invite(pasted) == Invite("friday", "", LAN)


@pytest.mark.parametrize(
    "pasted",
    [
        "https://www.cards.example/~Games/cheat#{room}",
        "https://www.cards.example/~Games/cheat/index.html#{room}",
        "https://other.example/#{room}@https://www.cards.example/~Games/cheat/",
        "{room}@HTTPS://WWW.cards.example/~Games/cheat",
        "Come ({room}@https://www.cards.example/~Games/cheat/).",
        "{room}@https://www.cards.example\n/~Games/cheat/",
    ],
)
def test_a_folder_is_kept_in_its_own_letter_case(pasted):
    assert read_invite(pasted.format(room=f"a+{SECRET}")) == Invite("a", SECRET, IN_A_FOLDER)


def test_a_saved_invite_opens_though_it_could_not_be_pasted():
    invite = Invite("a%20b", SECRET, Address("http://127.0.0.1:9000", "KEY"))
    assert Invite.parse(str(invite)) == invite


def test_a_door_ignores_letter_case_and_needs_the_secret():
    assert read_invite(" FRIDAY").door == Invite("friday").door != Invite("friday", SECRET).door


def test_a_long_invite_is_refused_at_once():
    with pytest.raises(Failure, match="at most 2000"):
        read_invite("x@" * 1_000_000)


@given(st.text(max_size=20), st.sampled_from(["", SECRET]), addresses)
def test_any_room_has_an_invite_of_one_word_that_reads_back(name, secret, address):
    try:
        invite = Invite(room_name(name), secret, address)
    except Failure:
        assume(False)
    assert Invite.parse(str(invite)) == invite
    pages = (PAGE,) if address == FIREBASE else (OWN_PAGE, PAGE)
    links = (f"Join me at {invite.link(page)}." for page in pages)
    for read in map(read_invite, (str(invite), f"Join me ({invite}).", *links)):
        assert (read.door, read.address) == (invite.door, address)
    assert shlex.split(str(invite)) == [str(invite)]


@given(st.lists(pieces | st.text(max_size=6), max_size=8).map("".join))
def test_any_text_is_an_invite_or_is_refused(text):
    try:
        invite = read_invite(text)
    except Failure as failure:
        assert str(failure) == tidy(str(failure))
    else:
        assert re.fullmatch("d[0-9a-f]{32}", invite.door)
        assert invite.room == tidy(invite.room)
