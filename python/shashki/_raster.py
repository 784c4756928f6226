"""A position as an array of pixels, for the environment's videos."""

import numpy as np
from numpy.typing import NDArray

from shashki._core import Position

_SQUARE = 48
_LIGHT, _DARK = (240, 222, 190), (150, 105, 70)
_FILL_AND_RIM = {"w": ((250, 246, 236), (110, 95, 75)), "b": ((45, 40, 38), (175, 160, 145))}


def pixels(position: Position) -> NDArray[np.uint8]:
    """RGB, with White at the bottom. A king is two stacked pieces."""
    dark = (np.indices((8, 8)).sum(axis=0) % 2).repeat(_SQUARE, 0).repeat(_SQUARE, 1)
    image: NDArray[np.uint8] = np.array([_LIGHT, _DARK], np.uint8)[dark]
    y, x = np.indices((_SQUARE, _SQUARE)) - (_SQUARE - 1) / 2
    for square, piece in position.pieces().items():
        top, left = (8 - int(square[1])) * _SQUARE, "abcdefgh".index(square[0]) * _SQUARE
        tile = image[top : top + _SQUARE, left : left + _SQUARE]
        fill, rim = _FILL_AND_RIM[piece.lower()]
        for lift in (-4, 4) if piece.isupper() else (0,):
            distance = np.hypot(x, y + lift)
            tile[distance < 18] = rim
            tile[distance < 16] = fill
    return image
