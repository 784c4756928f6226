"""A bot of your own, in a match against the engine's first levels. Change `evaluate` and see what it gains."""

import argparse
import random
from collections import Counter

from shashki import Color, Engine, Game, Move, Position

WIN = 1000


def evaluate(position: Position) -> int:
    """The material, for the side to move."""
    values = {"w": 1, "W": 3, "b": -1, "B": -3}
    for_white = sum(values[piece] for piece in position.pieces().values())
    return for_white if position.turn == Color.WHITE else -for_white


def search(position: Position, depth: int, alpha: int = -WIN, beta: int = WIN) -> int:
    """Alpha-beta. It looks on past `depth` while there are captures, since they are compulsory."""
    moves = position.legal_moves()
    if not moves:
        return -WIN
    if depth <= 0 and not moves[0].captured:
        return evaluate(position)
    for move in moves:
        alpha = max(alpha, -search(position.play(move), depth - 1, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def choose(game: Game, depth: int, rng: random.Random) -> Move:
    moves = game.legal_moves()
    rng.shuffle(moves)
    return min(moves, key=lambda move: search(game.position.play(move), depth - 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="against each level")
    parser.add_argument("--depth", type=int, default=4)
    options = parser.parse_args()

    rng, engine = random.Random(1), Engine(seed=1)
    for level in (1, 2, 3):
        results: Counter[str] = Counter()
        for number in range(options.games):
            game, bot = Game(), (Color.WHITE, Color.BLACK)[number % 2]
            while not game.outcome:
                ours = game.position.turn == bot
                game.push(choose(game, options.depth, rng) if ours else engine.play(game, level))
            results[{bot: "won", bot.opponent: "lost", None: "drawn"}[game.outcome.winner]] += 1
        print(f"level {level}: won {results['won']}, drawn {results['drawn']}, lost {results['lost']}")


if __name__ == "__main__":
    main()
