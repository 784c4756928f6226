"""The file from which a match resumes: a line of JSON with its settings, then one for each game."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path
from typing import Any, BinaryIO

from shashki import Color, Position
from shashki.match._errors import MatchError
from shashki.match._result import PlayedGame, Usage

_FORMAT, _VERSION = "shashki-match", 1
_MAX_LINE = 1_000_000


@contextmanager
def open_journal(
    path: Path, settings: Mapping[str, object]
) -> Iterator[tuple[list[PlayedGame], Callable[[PlayedGame], None]]]:
    """Gives the games already played, and a function that adds one. A file that is refused is not changed."""
    header = {"format": _FORMAT, "version": _VERSION, **settings}
    with path.open("a+b") as file:
        file.seek(0)
        if first := file.readline(_MAX_LINE):
            _check_header(path, first, header)
            games = _read_games(path, file, first)
        else:
            games = []
            _append(file, header)
        yield games, lambda game: _append(file, _encode(game))


def _append(file: BinaryIO, value: object) -> None:
    file.write(json.dumps(value).encode() + b"\n")
    file.flush()


def _check_header(path: Path, line: bytes, wanted: Mapping[str, object]) -> None:
    try:
        found = json.loads(line)
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict) or found.get("format") != _FORMAT:
        raise MatchError(f"{path} is not the journal of a match: name another file", "bad_journal")
    if found.get("version") != _VERSION:
        raise MatchError(f"{path} was written by a newer shashki: upgrade, or name another file", "bad_journal")
    if changed := [name for name, value in json.loads(json.dumps(wanted)).items() if found.get(name) != value]:
        message = f"{path} is of a match with other settings ({', '.join(changed)}): repeat them, or name another file"
        raise MatchError(message, "bad_journal")


def _read_games(path: Path, file: BinaryIO, header: bytes) -> list[PlayedGame]:
    games, last = [], header
    for number, line in enumerate(file, 2):
        try:
            if line.strip():
                games.append(_decode(json.loads(line)))
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            if line.endswith(b"\n"):
                raise MatchError(f"{path}, line {number}, is damaged: delete that line", "bad_journal") from None
            # A kill cut this line short, so its game is played again.
            file.truncate(file.seek(-len(line), os.SEEK_END))
            break
        last = line
    if not last.endswith(b"\n"):
        file.write(b"\n")
    return games


def _encode(game: PlayedGame) -> dict[str, object]:
    return {
        "number": game.number,
        "start": game.start.fen(),
        "moves": " ".join(map(str, game.moves)),
        "winner": game.winner,
        "reason": game.reason,
        "detail": game.detail,
        "usage": [astuple(usage) for usage in game.usage],
    }


def _decode(line: Any) -> PlayedGame:
    start = position = Position(line["start"])
    moves = []
    for text in line["moves"].split():
        moves.append(position.parse_move(text))
        position = position.play(moves[-1])
    winner = None if line["winner"] is None else Color(line["winner"])
    white, black = (Usage(int(count), float(seconds), int(nodes)) for count, seconds, nodes in line["usage"])
    reason, detail = str(line["reason"]), str(line["detail"])
    return PlayedGame(int(line["number"]), start, tuple(moves), winner, reason, detail, (white, black))
