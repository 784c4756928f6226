"""Timing and reporting, shared by the benchmarks."""

import json
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

Peers = Mapping[str, list[str]]
"""Commands of other programs, by the name given to `--peer`."""

Trial = Callable[[], float]
"""Does the work once and gives its speed."""

ROOT = Path(__file__).parents[2]


def cpu_time() -> float:
    """Seconds used by this process and its ended children. Other load barely changes it."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def peak_megabytes() -> float:
    """The most resident memory that this process has had."""
    if sys.platform == "linux":
        # Linux's ru_maxrss starts from the parent's, so it is of no use in a child.
        status = Path("/proc/self/status").read_text(encoding="utf-8")
        return int(status.partition("VmHWM:")[2].split()[0]) / 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def speed(work: Callable[[], float]) -> float:
    """What `work` counts, for each second of CPU time."""
    started = cpu_time()
    return work() / (cpu_time() - started)


def interleave(*trials: Trial, rounds: int = 5) -> list[float]:
    """The median of each trial. They take turns, so that a change of load falls on all."""
    results = [[trial() for trial in trials] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*results, strict=True)]


def compare(unit: str, ours: Trial, peer: Trial | None, *, target: float, rounds: int = 5) -> None:
    """Print our speed and, given a peer, its speed and the ratio."""
    speeds = interleave(ours, *([peer] if peer else []), rounds=rounds)
    for side, value in zip(("shashki", "peer"), speeds, strict=False):
        show(side, f"{scaled(value)} {unit}")
    if peer:
        at_least("ratio", speeds[0] / speeds[1], target)


def show(label: str, text: str) -> None:
    print(f"  {label:<44} {text}", flush=True)


def at_least(label: str, value: float, target: float, unit: str = "") -> None:
    show(label, f"{value:.2f}{unit}  (at least {target:g}: {_verdict(value >= target)})")


def at_most(label: str, value: float, target: float, unit: str = "") -> None:
    show(label, f"{value:.2f}{unit}  (at most {target:g}: {_verdict(value <= target)})")


def _verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def scaled(value: float) -> str:
    return f"{value / 1e6:,.2f} M" if value >= 1e6 else f"{value / 1e3:,.1f} k"


def output(*command: str) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, cwd=ROOT).stdout


def in_new_process(function: Callable[..., object], *arguments: object) -> Any:
    """Call a module's function in a new interpreter, where nothing is solved or cached yet."""
    call = f"m.{function.__name__}(*{arguments!r})"
    code = f"import json, {function.__module__} as m; print(json.dumps({call}))"
    return json.loads(output(sys.executable, "-c", code))
