"""The tags that have a meaning: results, game types, and the standard's names."""

import re
from collections.abc import Mapping

from shashki.pdn._faults import excerpt

RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
DOUBLE_FORFEIT = "0-0"
NAME = re.compile(r"[A-Z][A-Za-z0-9_]*")

_ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
_KNOWN = {name.lower(): name for name in (*_ROSTER, "GameType", "FEN", "SetUp")}
_SCORES = {"1-0": "1-0", "2-0": "1-0", "0-1": "0-1", "0-2": "0-1", "0-0": DOUBLE_FORFEIT, "*": "*", "": "*", "?": "*"}
_SCORES |= dict.fromkeys(("1/2-1/2", "1-1", "½-½", "0.5-0.5", "0,5-0,5", "1/2", "½", "="), "1/2-1/2")
_SCORE_SIGNS = str.maketrans(dict.fromkeys(":\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"))

_OUR_TYPES = ("25", "", "?", "russian", "bulgarian")
_OTHER_TYPES = {
    "0": "chess",
    "1": "Chinese chess",
    "20": "international draughts",
    "21": "English draughts",
    "22": "Italian draughts",
    "23": "pool checkers",
    "24": "Spanish draughts",
    "26": "Brazilian draughts",
    "27": "Canadian draughts",
    "28": "Portuguese draughts",
    "29": "Czech draughts",
    "30": "Turkish draughts",
    "31": "Thai draughts",
    "40": "Frisian draughts",
    "41": "Spantsiretti draughts",
    "50": "Othello",
}


def standard_name(name: str) -> str:
    """A tag's name with the capitals that the standard gives it."""
    return _KNOWN.get(name.lower()) or name[:1].upper() + name[1:]


def read_result(text: str) -> str | None:
    """One of `RESULTS` or `DOUBLE_FORFEIT`, or `None` if the text is no known score."""
    return _SCORES.get(text) or _SCORES.get("".join(text.split()).translate(_SCORE_SIGNS))


def other_game(game_type: str) -> dict[str, str] | None:
    """The `name` and `type` of the game that a GameType tag means, unless it is this one."""
    number = game_type.partition(",")[0].strip()
    if number.lower() in _OUR_TYPES:
        return None
    return {"name": _OTHER_TYPES.get(number, "an unknown kind"), "type": excerpt(number)}


def standard_tags(tags: Mapping[str, str], result: str) -> dict[str, str]:
    """The tags to write, in the usual order, without those that the start and the kind of game determine."""
    kept = {standard_name(name): str(value) for name, value in tags.items()}
    written = kept.get("Result", "")
    score = read_result(written)
    if score == DOUBLE_FORFEIT:
        kept["Result"] = DOUBLE_FORFEIT
    elif score or result != "*" or "ResultFormat" not in kept:
        kept["Result"] = result
        if score is None:
            kept["ResultText"] = written
    order = dict.fromkeys((*_ROSTER, *kept))
    return {name: kept[name] for name in order if name in kept and name not in ("GameType", "FEN", "SetUp")}
