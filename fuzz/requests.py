"""Every request of the page is answered in JSON, and no text that a visitor can supply gets the error `unexpected`.

An input is a request's name, one of `TYPED`, and the text for it. Anything else is sent as it is.
"""

import base64
import inspect
import json
import pkgutil
from importlib import import_module
from itertools import islice

from fuzz._run import fuzz
from shashki import session

# What is typed, pasted, opened, or taken from a link or a backup.
TYPED = {
    "fen": "W:Wc3,e3,Kg1:Bf6",
    "move": "c3-d4",
    "pdn": '[White "A"] [FEN "W:Wc3,e3,Kg1:Bf6"] 1. cd4! {a} (1. ef4 $1) fg5 /FEN "W:Wa1:Bh8"/ 1-0',
    "word": "idf",
    "packed": "eJwz1FNINtZNMVHQAgAM_gJW",
}
MODULES = {
    info.name[1:]: import_module(f"shashki.session.{info.name}") for info in pkgutil.iter_modules(session.__path__)
}
PARAMETERS = {
    f"{topic}.{name}": inspect.signature(getattr(module, name)).parameters
    for topic, module in MODULES.items()
    for name in getattr(module, "REQUESTS", ())
}


def _request(name: str, fen: str, move: str, pdn: str, word: str, packed: str) -> str:
    if name == "game.attempt":
        fen = TYPED["fen"]  # The page sends only a path that begins on a piece.
    game = {"start": fen, "moves": move.split(), "rules": word}
    samples = {
        "fen": fen,
        "start": fen,
        "move": move,
        "moves": [move],
        "steps": move.split(),
        "path": ["c3", "c5"],
        "game": game,
        "games": [{"game": game, "tags": {"White": word}}],
        "rules": word,
        "packed": packed,
        "text": move if name == "game.parse" else pdn,
        "data": base64.b64encode(pdn.encode()).decode(),
        "line": {"start": fen, "steps": move.split(), "rules": word},
        "wish": {"id": word},
        "encoding": None,
        "change": {"kind": "comment", "comment": word, "mark": ""},
        "topic": "men",
        "goal": "win",
        "seed": 1,
        "by": "white",
        "bottom": "black",
        "for_print": False,
        "size": 400,
        "level": 1,
    }
    wanted = [
        key for key, parameter in PARAMETERS[name].items() if key in samples or parameter.default is parameter.empty
    ]
    return json.dumps({"name": name, "args": {key: samples[key] for key in wanted}})


def _uses(name: str, key: str) -> bool:
    return _request(name, **TYPED) != _request(name, **TYPED | {key: ""})


SEEDS = [f"{name} {key} {text}".encode() for name in PARAMETERS for key, text in TYPED.items() if _uses(name, key)]
SEEDS += [_request(name, **TYPED).encode() for name in PARAMETERS]


def target(data: bytes) -> None:
    request = data.decode(errors="replace")
    name, key, text = [*request.split(" ", 2), "", ""][:3]
    from_visitor = name in PARAMETERS and key in TYPED
    # Searches go on for seconds, and the page too may drop them after any slice.
    answers = islice(session.answer(_request(name, **TYPED | {key: text}) if from_visitor else request), 2)
    replies = [json.loads(answer, parse_constant=int) for answer in answers]
    assert [*replies[-1]] in (["progress"], ["result"], ["error"])
    assert not (from_visitor and replies[-1].get("error", {}).get("code") == "unexpected"), replies[-1]


if __name__ == "__main__":
    fuzz(target, SEEDS)
