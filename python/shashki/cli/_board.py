"""Draws a position: in colour where the terminal has it, and otherwise in letters."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from shashki import SQUARES, Color, Move, Position

# Numbers of the 256-colour palette, which a terminal's theme leaves alone.
_LIGHT, _DARK, _MOVED, _TAKEN = "color(223)", "color(137)", "color(107)", "color(174)"
_WHITE, _BLACK = "color(231)", "color(16)"
_CELL = 5
_MARGIN = "   "


def print_board(
    console: Console,
    position: Position,
    *,
    bottom: Color = Color.WHITE,
    last_move: Move | None = None,
    beside: Sequence[Text] = (),
) -> None:
    """Print the board, with the lines `beside` to its right, or below it in a narrow window."""
    step = 1 if bottom is Color.WHITE else -1
    rows = [[file + rank for file in "abcdefgh"[::step]] for rank in "87654321"[::step]]
    rich_enough = console.color_system in ("256", "truecolor") and not console.options.ascii_only
    if rich_enough and console.width >= len(_MARGIN) + 8 * _CELL:
        lines = _in_colour(rows, position.pieces(), last_move)
    else:
        lines = _in_letters(rows, position.pieces(), coloured=console.color_system is not None)
    width = max(line.cell_len for line in lines) + len(_MARGIN)
    if width + max((note.cell_len for note in beside), default=0) > console.width:
        lines += beside
    else:
        pairs = zip_longest(lines, beside, fillvalue=Text())
        lines = [line + " " * (width - line.cell_len) + note for line, note in pairs]
    for line in lines:
        if not rich_enough:
            line.rstrip()
        console.print(line)


def _in_letters(rows: list[list[str]], pieces: dict[str, str], *, coloured: bool) -> list[Text]:
    styles = {"w": "bold yellow", "b": "bold red"} if coloured else {}
    edge = Text("   +" + "-" * 17 + "+")
    lines = [edge]
    for row in rows:
        line = Text(f" {row[0][1]} | ")
        for square in row:
            letter = pieces.get(square, "." if square in SQUARES else " ")
            line.append(letter, styles.get(letter.lower()))
            line.append(" ")
        lines.append(line + "|")
    return [*lines, edge, Text("     " + " ".join(square[0] for square in rows[0]))]


def _in_colour(rows: list[list[str]], pieces: dict[str, str], last_move: Move | None) -> list[Text]:
    """Each square is two lines high: one whole, between two halves that its neighbours share."""
    moved, taken = (last_move.path, last_move.captured) if last_move else ((), ())
    grounds = [[_ground(square, moved, taken) for square in row] for row in rows]
    lines = [_half_line("▄", grounds[0])]
    for index, row in enumerate(rows):
        line = Text(f" {row[0][1]} ")
        for square, ground in zip(row, grounds[index], strict=True):
            line += _cell(pieces.get(square), ground)
        lines.append(line)
        below = grounds[index + 1] if index < 7 else ()
        lines.append(_half_line("▀", grounds[index], below))
    return [*lines, Text(_MARGIN + "".join(square[0].center(_CELL) for square in rows[0]))]


def _ground(square: str, moved: Collection[str], taken: Collection[str]) -> str:
    if square in moved:
        return _MOVED
    if square in taken:
        return _TAKEN
    return _DARK if square in SQUARES else _LIGHT


def _half_line(half: str, colours: Sequence[str], behind: Sequence[str] = ()) -> Text:
    line = Text(_MARGIN)
    for colour, other in zip_longest(colours, behind):
        line.append(half * _CELL, f"{colour} on {other}" if other else colour)
    return line


def _cell(piece: str | None, ground: str) -> Text:
    if piece is None:
        return Text.assemble((" " * _CELL, f"on {ground}"))
    body, ink = (_WHITE, _BLACK) if piece in "wW" else (_BLACK, _WHITE)
    rim = f"{body} on {ground}"
    face = "K" if piece.isupper() else " "
    return Text.assemble((" ▐", rim), (face, f"bold {ink} on {body}"), ("▌ ", rim))
