"""Texts that are kept beside the tests, so that a change shows as a diff."""

import os


def assert_kept(path, text):
    """With REWRITE_TRANSCRIPTS=1 in the environment, the text replaces the one that is kept."""
    if os.environ.get("REWRITE_TRANSCRIPTS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")
