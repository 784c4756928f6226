"""py-draughts' side of the benchmarks: a script for an interpreter that has it installed.

It answers each line of input, a JSON list of a function's name and arguments, with one of output.
"""

import importlib
import json
import random
import sys
import time
from typing import Any

# By name, because pydraughts, which the tests use, is also imported as `draughts`.
draughts: Any = importlib.import_module("draughts")
engine: Any = None


def walk(depth: int, bulk: bool) -> float:
    def leaves(depth: int) -> int:
        if depth == 0:
            return 1
        if bulk and depth == 1:
            return len(board.legal_moves)
        total = 0
        for move in board.legal_moves:
            board.push(move)
            total += leaves(depth - 1)
            board.pop()
        return total

    board = draughts.RussianBoard()
    started = time.process_time()
    return leaves(depth) / (time.process_time() - started)


def games(count: int) -> float:
    rng = random.Random(1)
    plies = 0
    started = time.process_time()
    for _ in range(count):
        board = draughts.RussianBoard()
        # Quicker than `game_over`, which would generate the moves a second time.
        while (moves := board.legal_moves) and not board.is_draw:
            board.push(rng.choice(moves))
            plies += 1
    return plies / (time.process_time() - started)


def plies_read(texts: list[str]) -> list[int]:
    def plies(text: str) -> int:
        try:
            return len(draughts.RussianBoard.from_pdn(text)._moves_stack)
        except ValueError:
            return 0

    return list(map(plies, texts))


def read_pdn(texts: list[str]) -> float:
    """The seconds that it takes."""
    started = time.process_time()
    for text in texts:
        draughts.RussianBoard.from_pdn(text)
    return time.process_time() - started


def new_game(seconds: float) -> None:
    global engine
    # The stronger TurboEngine plays on the 10×10 board only.
    engine = draughts.SimpleEngine(depth_limit=64, time_limit=seconds)


def play(fen: str) -> list[int]:
    """The engine's move, as the PDN numbers of its path."""
    move = engine.get_best_move(draughts.RussianBoard.from_fen(fen))
    return [square + 1 for square in move.square_list]


if __name__ == "__main__":
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps(globals()[name](*arguments)), flush=True)
