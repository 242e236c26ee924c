"""The one error that reaches a player."""


class Failure(Exception):
    """Something was refused or went wrong. The text is one translated line, fit to print."""
