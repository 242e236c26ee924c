"""A link as a QR code, two rows of squares to a line."""

from functools import lru_cache

from rich.text import Text

from client.terminal.text import Picture

BORDER = 1
"""The standard asks for four squares, which would not fit in 24 lines."""


@lru_cache(maxsize=4)
def draw_qr(link: str) -> Picture:
    """The light squares are the ink, so that it is right on a dark terminal with no colours."""
    import segno

    rows = [[*row] for row in segno.make_qr(link).matrix_iter(border=BORDER)]
    rows.append([0] * len(rows))  # There is always an odd number.
    return [
        Text(
            "".join("█▄▀ "[top + 2 * bottom] for top, bottom in zip(upper, lower, strict=True)),
            "#ffffff on #000000",
            no_wrap=True,
        )
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
