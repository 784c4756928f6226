"""What is built, where, and what stops it. tests/cli/test_tables.py has the builds that are killed or spread."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from shashki import InvalidArgumentError, Position, TableError, endgame, tables
from shashki.tables import _machine

MAN = "4k0m-0k1m.shtb"


def test_the_tests_do_not_see_the_tables_of_whoever_runs_them():
    assert tables.info() == []
    assert list(tables.folder().iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="Linux's folders")
@pytest.mark.parametrize(
    ("variables", "folder"),
    [
        ({}, "/home/a/.local/share/shashki/tables"),
        ({"XDG_DATA_HOME": "/data"}, "/data/shashki/tables"),
        ({"XDG_DATA_HOME": "/data", "SHASHKI_TABLES": "/big"}, "/big"),
        ({"SHASHKI_TABLES": "~/endings"}, "/home/a/endings"),
    ],
)
def test_the_folder(monkeypatch, variables, folder):
    for name, value in {"HOME": "/home/a", "XDG_DATA_HOME": "", "SHASHKI_TABLES": "", **variables}.items():
        monkeypatch.setenv(name, value)
    assert tables.folder() == Path(folder)


@pytest.mark.parametrize("material", ["4K+0m v 0K+1m", "1m vs 4K", "kkkk-m", "4К v 1м", MAN, "B:WKa1,Kc1,Ke1,Kg1:Bh8"])
def test_a_material_is_planned_after_all_that_it_leads_to(material):
    assert tables.plan(materials=material).materials == ("4K+0m v 1K+0m", "4K+0m v 0K+1m")


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"pieces": 4},
        {"pieces": 7},
        {"pieces": 5, "threads": 0},
        *({"materials": m} for m in ("", "3K-K", "5K", [5])),
    ],
)
def test_bad_arguments(arguments):
    with pytest.raises(InvalidArgumentError):
        tables.build(**arguments)


@pytest.mark.parametrize("what", ["disk", "memory"])
def test_what_cannot_fit_is_refused_before_anything_is_written(what, tmp_path, monkeypatch):
    monkeypatch.setenv("SHASHKI_TABLES", str(tmp_path / "new"))
    monkeypatch.setattr(_machine, f"free_{what}", lambda *_: 10**6)
    with pytest.raises(TableError, match=f"of {what}, and 1.0 MB is free") as caught:
        tables.build(5)
    assert tuple(caught.value.details) == tables.CODES[caught.value.code]
    assert list(tmp_path.iterdir()) == []


def test_a_callback_stops_a_build_and_the_next_goes_on(table_folder, built_tables):
    position, told = Position("W:WKc1,Kd2,Ka3,Ka5:Bh2"), []
    (table_folder / MAN).unlink()
    assert endgame.probe(position) is None
    with pytest.raises(ZeroDivisionError):
        tables.build(5, progress=lambda done, total: 1 / 0)
    assert not any(table.error for table in tables.info())
    tables.build(materials="KKKK-m", threads=3, progress=lambda *counts: told.append(counts))
    assert told == sorted(told)
    assert told[-1] == (2 * 881_020, 2 * 881_020)
    assert (table_folder / MAN).read_bytes() == (built_tables / MAN).read_bytes()
    assert endgame.probe(position).plies == 11


def test_workers_that_write_somewhere_else_are_noticed(table_folder):
    class Elsewhere(ThreadPoolExecutor):
        def submit(self, *_):
            return super().submit(lambda: None)

    (table_folder / MAN).unlink()
    with Elsewhere() as executor, pytest.raises(TableError, match="workers must share this folder"):
        tables.build(materials="KKKK-m", executor=executor)
