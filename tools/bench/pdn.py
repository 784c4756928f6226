"""Reading PDN with every move checked, and how time and memory grow with the file.

Peer `py-draughts`: a Python interpreter that has it installed.
"""

import random
import resource
import sys
import tempfile
import time
from pathlib import Path

from shashki import Game, pdn
from tools.bench._measure import Peers, at_most, compare, in_new_process, scaled, show, speed
from tools.bench._python_peer import py_draughts

GAMES = 1000
TAGS = {"Event": "Първенство", "Site": "София", "Date": "2026.01.01", "Round": "1", "White": "Бели", "Black": "Черни"}


def random_games() -> list[pdn.Record]:
    rng = random.Random(1)
    records = []
    for _ in range(GAMES):
        game = Game()
        while not game.outcome:
            game.push(rng.choice(game.legal_moves()))
        records.append(pdn.Record.from_game(game, TAGS))
    return records


def plies(path: Path | str) -> int:
    return sum(len(record.moves) for record in pdn.read(path))


def cost(path: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of reading a file."""
    started = time.process_time()
    plies(path)
    seconds = time.process_time() - started
    if sys.platform == "linux":  # There, ru_maxrss starts from the parent's.
        return seconds, int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 2**10
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def run(peers: Peers) -> None:
    records = random_games()
    with tempfile.TemporaryDirectory() as folder, py_draughts(peers) as call:
        path = Path(folder, "games.pdn")
        texts = [pdn.dumps(record) for record in records]
        # Both sides get only the games that the peer can read.
        texts = call("readable", texts) if call else texts
        archive = "\n".join(texts).encode()
        path.write_bytes(archive)
        count = plies(path)
        show("games", f"{len(texts):,} of {GAMES:,}, {count:,} plies")
        peer = (lambda: count / call("read_pdn", texts)) if call else None
        compare("plies/s", lambda: speed(lambda: plies(path)), peer, target=10)

        for record in records:
            for node in record.mainline():
                node.comment = "[%clk 0:05:00]"
        pdn.write(records, path)
        show("with a comment on every move", f"{scaled(speed(lambda: plies(path)))} plies/s")

        costs = []
        for games in (10_000, 100_000):
            with path.open("wb") as file:
                file.writelines([archive] * round(games / len(texts)))
            costs.append(in_new_process(cost, str(path)))
            show(f"{games:,} games", "{:.2f} s, {:.1f} MB".format(*costs[-1]))
        at_most("time for ten times the games", costs[1][0] / costs[0][0], 12, "×")
        at_most("memory for ten times the games", costs[1][1] / costs[0][1], 1.1, "×")
