"""100 games against py-draughts' engine, which gets ten times our time. Takes minutes.

Peer `py-draughts`: a Python interpreter that has it installed.
"""

import random
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from shashki import SQUARES, Color, Engine, Game, Move, Position, endgame
from tools.bench._measure import Peers, at_least, at_most, show
from tools.bench._python_peer import py_draughts

PAIRS = 50
OUR_SECONDS = 0.005
THEIR_SECONDS = 10 * OUR_SECONDS
NUMBERED = sorted(SQUARES, key=lambda square: (-int(square[1]), square[0]))


def run(peers: Peers) -> None:
    endgame.prepare()
    results: Counter[str] = Counter()
    times: dict[bool, list[float]] = {True: [], False: []}
    with py_draughts(peers) as call:
        if not call:
            show("not run", "it needs --peer py-draughts=PYTHON")
            return
        for start in _openings():
            for color in Color:
                winner = _play(start, color, call, times)
                results["draws" if not winner else "wins" if winner == color else "losses"] += 1
    show("wins, draws, losses", f"{results['wins']}, {results['draws']}, {results['losses']}")
    ours, theirs = (1000 * sum(times[side]) / len(times[side]) for side in (True, False))
    show("time really used for a move", f"shashki {ours:.1f} ms, peer {theirs:.1f} ms")
    at_most("losses", results["losses"], 0)
    at_least("points", 100 * (results["wins"] + results["draws"] / 2) / results.total(), 90, "%")


def _openings() -> list[Position]:
    """Seeded positions after three plies, leaving out those that give a man away."""
    positions = {Position()}
    for _ in range(3):
        positions = {p.play(move) for p in positions for move in p.legal_moves()}
    ordered = sorted(positions, key=Position.fen)
    random.Random(1).shuffle(ordered)
    engine = Engine(seed=1, tables="memory")
    return [p for p in ordered if abs(engine.analyse(p, nodes=20_000).score) < 50][:PAIRS]


def _play(start: Position, ours: Color, call: Callable[..., Any], times: dict[bool, list[float]]) -> Color | None:
    game = Game(start)
    engine = Engine(hash_mb=16, seed=1, tables="memory")
    call("new_game", THEIR_SECONDS)
    while not game.outcome:
        moves = game.legal_moves()
        if len(moves) == 1:
            game.push(moves[0])
            continue
        our_turn = game.position.turn == ours
        started = time.perf_counter()
        move = engine.play(game, time=OUR_SECONDS) if our_turn else _ask(call, game.position)
        times[our_turn].append(time.perf_counter() - started)
        game.push(move)
    return game.outcome.winner


def _ask(call: Callable[..., Any], position: Position) -> Move:
    def side(letter: str) -> str:
        pieces = [(n, position.piece_at(s) or "") for n, s in enumerate(NUMBERED, 1)]
        return letter + ",".join("K" * (p == letter) + str(n) for n, p in pieces if p.upper() == letter)

    numbers = call("play", f"{position.turn[0].upper()}:{side('W')}:{side('B')}")
    path = tuple(NUMBERED[number - 1] for number in numbers)
    return next(move for move in position.legal_moves() if path in move.routes)
