"""Undoing what messengers and mail do to a link on its way."""

import re
import unicodedata
from urllib.parse import unquote

MOST_CUTS = 30

_JOINERS = "\u200c\u200d"
_AT = re.compile("%(?:25)*40")
_PLUS = re.compile(r"(?i)(?<=[^\s>])(?:\+?=?\s+|%(?:25)*2[0b])(?=[0-9a-f]{24}(?![0-9a-z]))")
_BRACKETED = re.compile(r"(?i)<https?:[^<]*?(?<!\n)>")
_LINE_BREAK = r"=?[ ]?\r?\n[> ]*"
_CUT = re.compile(
    rf"""(?ix)
    (?<! \S ) ( (?= \S* [@/+] ) \S+? ) (?<! /AIza [\w-]{{35}} ) {_LINE_BREAK}
    (?! https?: ) (?= \S* [@/\#%+] | [\w-]{{16}} | \S+ [ ]* (?: \r?\n | \Z ) )
    """
)
"""A line break in a link, unless a whole API key comes before it or a sentence comes after."""


def restored(text: str) -> str:
    """With an invite's @ and + put back, and a link in angle brackets on one line."""
    text = _PLUS.sub("+", _AT.sub("@", _visible(text)))
    return _BRACKETED.sub(lambda link: re.sub(_LINE_BREAK, "", link[0]), text)


def unwrapped(text: str) -> list[str]:
    """The text as it is, and then with one more of its cuts closed each time."""
    texts = [text]
    while len(texts) <= MOST_CUTS and _CUT.search(texts[-1]):
        texts.append(_CUT.sub(r"\1", texts[-1], count=1))
    return texts


def words(text: str) -> list[str]:
    """Apart from the brackets of mail and Markdown, and without the underscores of italics."""
    return [re.sub(r"^_(.+)_(?=\W*$)", r"\1", word) for word in re.split(r"[\s<>]+|\]\(", text)]


def decoded(text: str) -> str:
    """However many times it has been percent-encoded."""
    while (plain := unquote(text)) != text:
        text = plain
    return _visible(text, keep=_JOINERS)


def _visible(text: str, keep: str = "") -> str:
    return "".join(char for char in text if unicodedata.category(char) != "Cf" or char in keep)
