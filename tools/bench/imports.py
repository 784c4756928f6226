"""The time of `import shashki` in a new interpreter.

Peer `py-draughts`: a Python interpreter that has it installed.
"""

import sys

from tools.bench._measure import Peers, Trial, at_least, interleave, output, show

# Of this thread alone: NumPy starts others, which spin while they wait for work.
CODE = "from time import thread_time as now; t = now(); {}; print(now() - t)"


def _trial(python: list[str], statement: str) -> Trial:
    # -E, so that no setting keeps Python from caching bytecode, as an installed package has it.
    return lambda: float(output(*python, "-E", "-c", CODE.format(statement)))


def run(peers: Peers) -> None:
    # The names are asked for, so that a lazy import cannot put the work off.
    trials = [_trial([sys.executable], "from shashki import Engine, Game, Position")]
    if "py-draughts" in peers:
        trials.append(_trial(peers["py-draughts"], "import draughts"))
    ours, *theirs = interleave(*trials, rounds=9)
    show("shashki", f"{ours * 1000:.1f} ms")
    for peer in theirs:
        show("peer", f"{peer * 1000:.1f} ms")
        at_least("ratio", peer / ours, 20)
