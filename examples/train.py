"""A training loop in NumPy alone: learn to judge positions from random games, then play by that judgement.

The model is linear, so that the loop is all there is to read. It needs the extra `env`.
"""

import argparse
import random

import numpy as np
from numpy.typing import NDArray

from shashki import Color, Game, Position, encoding
from shashki.env import env

Floats = NDArray[np.float32]


def features(positions: list[Position]) -> Floats:
    return encoding.planes(positions).reshape(len(positions), -1)


def random_games(count: int, rng: random.Random) -> tuple[Floats, Floats]:
    """The positions of some games, each with the result for its side to move."""
    positions, results = [], []
    for _ in range(count):
        game = Game()
        while not game.outcome:
            game.push(rng.choice(game.legal_moves()))
        winner = game.outcome.winner
        positions += game.positions
        results += [0 if not winner else 1 if position.turn == winner else -1 for position in game.positions]
    return features(positions), np.array(results, np.float32)


def choose(position: Position, actions: list[int], weights: Floats) -> int:
    """The action after which the opponent's best reply leaves us best off."""

    def value(action: int) -> float:
        after = position.play(encoding.move(position, action))
        replies = [after.play(reply) for reply in after.legal_moves()]
        return float(min(features(replies) @ weights)) if replies else np.inf

    return max(actions, key=value)


def score_against_chance(weights: Floats, games: int, rng: random.Random) -> float:
    """The share of the points that the model takes as White, through the environment."""
    arena, points = env(), 0.0
    for _ in range(games):
        arena.reset()
        for agent in arena.agent_iter():
            _observation, reward, terminated, _truncated, info = arena.last()
            if terminated:
                points += (1 + reward) / 2 if agent == "player_0" else 0
                arena.step(None)
            elif (position := arena.game.position).turn == Color.WHITE:
                arena.step(choose(position, info["legal_actions"], weights))
            else:
                arena.step(rng.choice(info["legal_actions"]))
    return points / games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=300)
    steps = parser.parse_args().steps

    rng = random.Random(1)
    weights = np.zeros(np.prod(encoding.SHAPE), np.float32)
    print(f"before: {score_against_chance(weights, 100, rng):.0%} against random play")
    for _ in range(steps):
        inputs, results = random_games(32, rng)
        errors = np.tanh(inputs @ weights) - results
        weights -= 0.1 * inputs.T @ errors / len(results)
    print(f"after: {score_against_chance(weights, 100, rng):.0%} against random play")


if __name__ == "__main__":
    main()
