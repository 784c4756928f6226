"""Prints, as JSON, results that must not depend on the platform."""

import json
import sys

from shashki import Engine, Game, Position, endgame

POSITIONS = [
    Position(),
    Position("W:Wa1,c1,e3,g3,b4,Kh2:Bb6,d6,f6,c7,g7,Kb8"),
    Position("B:WKa1,Kc1,Ke1,g3:BKh8,Kd8,a7"),
]


def search(position):
    analysis = Engine(hash_mb=4, seed=1).analyse(position, nodes=100_000, lines=2)
    lines = [[line.score, *map(str, line.moves)] for line in analysis.lines]
    return {"depth": analysis.depth, "nodes": analysis.nodes, "lines": lines}


def opening_at_a_low_level():
    game, engine = Game(), Engine(hash_mb=1, seed=2)
    return [str(game.push(engine.play(game, level=2))) for _ in range(8)]


ending = endgame.probe(Position("W:WKa1,Kc1,Ke1:BKh6"))
results = {
    "platform": sys.platform,
    "perft": [position.perft(7) for position in POSITIONS],
    "search": [search(position) for position in POSITIONS],
    "seeded play": opening_at_a_low_level(),
    "ending": [ending.result, ending.plies],
}
print(json.dumps(results))
