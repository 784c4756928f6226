"""The time of `import shashki` in a new interpreter.

Peer `py-draughts`: a Python interpreter that has it installed.
"""

import sys

from tools.bench._measure import Peers, Trial, at_least, interleave, output, show

# Of this thread alone: NumPy starts others, which spin while they wait for work.
CODE = "from time import thread_time as now; t = now(); {}; print(now() - t)"
# The first brings in `Position` and `Game`. The engine is imported on first use, so it is asked for too.
STATEMENTS = ("import shashki", "from shashki import Engine")


def _trial(python: list[str], statement: str) -> Trial:
    # -E, so that no setting keeps Python from caching bytecode, as an installed package has it.
    return lambda: float(output(*python, "-E", "-c", CODE.format(statement)))


def run(peers: Peers) -> None:
    trials = [_trial([sys.executable], statement) for statement in STATEMENTS]
    if "py-draughts" in peers:
        trials.append(_trial(peers["py-draughts"], "import draughts"))
    times = interleave(*trials, rounds=9)
    for label, seconds in zip([*STATEMENTS, "peer"], times, strict=False):
        show(label, f"{seconds * 1000:.1f} ms")
    for peer in times[len(STATEMENTS) :]:
        for statement, ours in zip(STATEMENTS, times, strict=False):
            at_least(f"ratio to {statement}", peer / ours, 20)
