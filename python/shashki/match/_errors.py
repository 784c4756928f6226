"""What can go wrong in a match."""

from shashki.errors import ShashkiError


class MatchError(ShashkiError):
    """The match cannot be played: an engine does not start, or a file does not fit."""


class ForfeitError(Exception):
    """A player has lost the game by a fault of its own. The match goes on."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail
