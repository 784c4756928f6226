"""The two players. The core makes these objects, so this module imports nothing of the package."""

from enum import StrEnum


class Color(StrEnum):
    """A player. White moves first."""

    WHITE = "white"
    BLACK = "black"

    @property
    def opponent(self) -> "Color":
        """The other player."""
        return Color.BLACK if self is Color.WHITE else Color.WHITE
