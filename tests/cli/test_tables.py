"""`shashki tables`, and the other commands with tables."""

import json
import os
import signal
import subprocess
import sys

import pytest

from clusters import local_cluster

KING, MAN = "4k0m-1k0m.shtb", "4k0m-0k1m.shtb"
BUILD = ("tables", "build", "--material", "KKKK-m")
LONGEST = "W:WKc1,Kd2,Ka3,Ka5:Bh2"

# A write that passes the limit fails, as on a full disk, or else kills the process in the middle of the file.
LIMITED = """
import resource, signal, sys
from shashki.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[1]))
main(sys.argv[2:])
"""


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def half_built(table_folder):
    (table_folder / MAN).unlink()
    return table_folder


def build_with_little_room(action):
    command = [sys.executable, "-B", "-c", LIMITED, action, *BUILD]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


@pytest.mark.skipif(os.name == "nt", reason="needs resource limits")
def test_a_killed_build_leaves_no_half_table_and_goes_on_where_it_stopped(shashki, half_built, built_tables):
    kept = (half_built / KING).stat()
    assert build_with_little_room("SIG_DFL").returncode == -signal.SIGXFSZ
    assert [len(data) for name, data in contents(half_built).items() if name != KING] == [100_000]
    assert [table["material"] for table in shashki("tables", "info", "--json").json()["tables"]] == ["4K+0m v 1K+0m"]

    assert shashki(*BUILD).out.startswith("1 table with 1,762,040 positions to build")
    assert contents(half_built) == contents(built_tables)
    assert (half_built / KING).stat().st_mtime_ns == kept.st_mtime_ns
    assert shashki(*BUILD).out.startswith("Nothing to build")


@pytest.mark.skipif(os.name == "nt", reason="needs resource limits")
def test_a_build_that_runs_out_of_room_says_where_and_leaves_nothing(half_built):
    done = build_with_little_room("SIG_IGN")
    assert (done.returncode, done.stderr) == (1, f"shashki: {half_built / MAN}: File too large\n")
    assert list(contents(half_built)) == [KING]


def test_two_builds_at_once_do_no_harm(spawn, half_built, built_tables):
    for process in [spawn(*BUILD), spawn(*BUILD, "--jobs", 2)]:
        assert (process.communicate(timeout=300)[1], process.returncode) == ("", 0)
    assert contents(half_built) == contents(built_tables)


def test_building_and_verifying_on_a_dask_cluster(shashki, half_built, built_tables):
    with local_cluster(n_workers=1, processes=False, protocol="tcp://") as cluster:
        there = ("--scheduler", cluster.scheduler_address)
        assert shashki(*BUILD, *there).status == 0
        assert contents(half_built) == contents(built_tables)
        assert shashki("tables", "verify", *BUILD[2:], *there).out == "Every value is right in 1 table.\n"
        (half_built / MAN).write_bytes(b"")
        failed = shashki("tables", "verify", *BUILD[2:], *there)
        assert failed.status
        assert f"{half_built / MAN} is cut off" in failed.err
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) == 3


def test_a_dry_run_says_what_is_needed_and_writes_nothing(shashki, half_built):
    assert "This needs about 0.9 MB of disk and " in shashki(*BUILD, "--dry-run").out
    assert list(contents(half_built)) == [KING]


def test_info(shashki, table_folder):
    assert f"4K+0m v 0K+1m 881,020 100.0% 0.0% 0.0% 11 {LONGEST}" in " ".join(shashki("tables", "info").out.split())
    (table_folder / MAN).write_bytes(b"")
    status, out, err = shashki("tables", "info", "--json")
    assert (status, [bool(table["error"]) for table in json.loads(out)["tables"]]) == (1, [False, True])
    assert err.startswith(f"shashki: {table_folder / MAN} is cut off")


def test_without_tables_each_command_says_what_to_build(shashki):
    assert "shashki tables build" in shashki("tables", "info").out
    for command in (("tables", "verify"), ("probe", "--fen", LONGEST)):
        status, _, err = shashki(*command)
        assert status == 1
        assert "shashki tables build" in err


def test_the_commands_use_the_tables(shashki, table_folder):
    assert shashki("probe", "--fen", LONGEST).out.startswith("White to move: win in 6 moves\n")
    listed = shashki("probe", "--fen", LONGEST, "--json").json()
    assert (listed["result"], listed["plies"], listed["moves"][0]["plies"]) == ("win", 11, 11)
    assert shashki("analyse", "--fen", LONGEST, "--depth", 1, "--json").json()["win_in"] == 11
    game = f'[FEN "{LONGEST}"] 1. {listed["moves"][0]["move"]} *'
    assert "[%eval #5]" in shashki("review", "-", "--depth", 1, "--jobs", 1, stdin=game).out


def test_hub_uses_the_tables(spawn, table_folder):
    hub = spawn("hub", "--hash", 1)
    print("pos pos=WeeeeeeeeeeeeWeeeeeeeWeeeeWebeWee\nlevel depth=1\ngo think", file=hub.stdin, flush=True)
    assert "score=99.89 " in hub.stdout.readline()
