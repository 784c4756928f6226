"""The WebAssembly wheel computes what the native one does."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
WEB = HERE.parents[1] / "web"

RUN_IN_PYODIDE = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
const [wheel, script] = process.argv.slice(1);
const python = await loadPyodide();
await python.loadPackage(wheel, { messageCallback() {} });
python.runPython(readFileSync(script, "utf8"));
"""


def results_of(*command):
    output = subprocess.check_output([*command, HERE / "workload.py"], cwd=WEB, timeout=300)
    return json.loads(output)


@pytest.fixture(scope="module")
def native():
    return results_of(sys.executable)


@pytest.fixture(scope="module")
def wasm(require):
    wheels = list(WEB.glob("wheel/*.whl"))
    require(wheels and shutil.which("node"), "needs Node and the wheel from `python3 dev.py site`")
    results = results_of("node", "--input-type=module", "--eval", RUN_IN_PYODIDE, *wheels)
    assert results["platform"] == "emscripten"
    return results


@pytest.mark.parametrize("work", ["perft", "search", "seeded play", "ending"])
def test_webassembly_gives_the_native_result(work, wasm, native):
    assert wasm[work] == native[work]
