"""The peers' side of the `env` benchmark: a script for an interpreter that has the named package.

Each step makes an observation and a mask, and picks from the library's own list of legal moves.
"""

import importlib
import random
import sys
import time
from collections.abc import Callable
from typing import Any

GAMES = 200


def py_draughts(rng: random.Random) -> Callable[[], int]:
    draughts: Any = importlib.import_module("draughts")

    def game() -> int:
        board, steps = draughts.RussianBoard(), 0
        while (moves := board.legal_moves) and not board.is_draw:
            board.to_tensor()
            board.legal_moves_mask()
            board.push(rng.choice(moves))
            steps += 1
        return steps

    return game


def open_spiel(rng: random.Random) -> Callable[[], int]:
    # English checkers, its only draughts. A step is one jump, and its `rl_environment` is slower than this.
    checkers = importlib.import_module("pyspiel").load_game("checkers")

    def game() -> int:
        state, steps = checkers.new_initial_state(), 0
        while not state.is_terminal():
            state.observation_tensor()
            state.legal_actions_mask()
            state.apply_action(rng.choice(state.legal_actions()))
            steps += 1
        return steps

    return game


if __name__ == "__main__":
    play = {"py-draughts": py_draughts, "open-spiel": open_spiel}[sys.argv[1]](random.Random(1))
    started = time.process_time()
    print(sum(play() for _ in range(GAMES)) / (time.process_time() - started))
