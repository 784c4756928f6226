"""Statistics over PDN files: how each opening scores, and who has the most points."""

import argparse
import sys
from collections import Counter, defaultdict
from functools import partial

from shashki import Position, pdn

WHITES_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--plies", type=int, default=2, help="the length of an opening")
    options = parser.parse_args()

    openings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    points: defaultdict[str, float] = defaultdict(float)
    for path in options.files:
        # One game is in memory at a time. A faulty one is reported, and the rest are read.
        for record in pdn.read(path, on_error=partial(print, f"{path}:", file=sys.stderr)):
            if record.result not in WHITES_POINTS:
                continue
            points[record.tags.get("White", "?")] += WHITES_POINTS[record.result]
            points[record.tags.get("Black", "?")] += 1 - WHITES_POINTS[record.result]
            if record.start == Position():
                openings[" ".join(map(str, record.moves[: options.plies]))][record.result] += 1

    print("games  White  opening")
    for moves, results in sorted(openings.items(), key=lambda item: -item[1].total())[:10]:
        score = sum(WHITES_POINTS[result] for result in results.elements()) / results.total()
        print(f"{results.total():5}  {score:5.0%}  {moves}")
    print("\npoints  player")
    for name, total in sorted(points.items(), key=lambda item: -item[1])[:10]:
        print(f"{total:6}  {''.join(filter(str.isprintable, name))}")


if __name__ == "__main__":
    main()
