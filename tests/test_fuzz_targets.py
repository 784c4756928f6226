"""The Python fuzz targets still fit the code: each holds on its own seeds."""

from importlib import import_module
from pathlib import Path

import pytest

TARGETS = sorted(path.stem for path in (Path(__file__).parents[1] / "fuzz").glob("[!_]*.py"))


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_holds_on_its_seeds(name):
    module = import_module(f"fuzz.{name}")
    assert module.SEEDS
    for seed in module.SEEDS:
        module.target(seed)
