"""Runs pyodide-build against the Pyodide that the site ships.

pyodide-build would download a cross-build environment. A Rust extension needs only a few of its
settings, and the npm package has them all, so they are taken from there and cannot disagree.
"""

import json
import subprocess
from pathlib import Path

from tools.dev import toolchain
from tools.dev.steps import CACHE, WEB, run, stale, write_whole

RUNTIME = WEB / "node_modules" / "pyodide"
SYSCONFIG = "_sysconfigdata__emscripten_wasm32-emscripten"

PRINT_SYSCONFIG = """
import { loadPyodide } from "pyodide";
const python = await loadPyodide();
python.runPython("import sysconfig; print('build_time_vars =', sysconfig.get_config_vars())");
"""

MAKEFILE = """\
export PYVERSION={python}
export PYMAJOR={0}
export PYMINOR={1}
export PYMICRO={2}
export PYODIDE_EMSCRIPTEN_VERSION={emscripten}
export PYODIDE_ABI_VERSION={abi_version}
export PLATFORM_TRIPLET=wasm32-emscripten
export SYSCONFIG_NAME={sysconfig}
export CPYTHONINSTALL=$(PYODIDE_ROOT)/cp
export PYTHONINCLUDE=$(CPYTHONINSTALL)/include
export TARGETINSTALLDIR=$(CPYTHONINSTALL)
export CFLAGS_BASE=-O2
export LDFLAGS_BASE=-O1
.output_vars:
\t@set
"""


def version() -> str:
    return str(json.loads((RUNTIME / "package.json").read_bytes())["version"])


def build_wheel(project: Path, out: Path) -> None:
    env = {"PYODIDE_ROOT": str(_cross_build_environment())}
    run("pyodide", "build", "--no-isolation", "--outdir", out, cwd=project, env=env)


def _cross_build_environment() -> Path:
    root = CACHE / f"pyodide-{version()}"
    with stale(root / ".described", toolchain.KEY) as needed:
        if needed:
            script = ["node", "--input-type=module", "--eval", PRINT_SYSCONFIG]
            sysconfig = subprocess.check_output(script, cwd=WEB)
            write_whole(root / "cp" / "sysconfigdata" / f"{SYSCONFIG}.py", sysconfig)
            (root / "cp" / "include").mkdir(exist_ok=True)
            info = json.loads((RUNTIME / "pyodide-lock.json").read_bytes())["info"]
            emscripten = info["platform"].removeprefix("emscripten_").replace("_", ".")
            makefile = MAKEFILE.format(*info["python"].split("."), **info, emscripten=emscripten, sysconfig=SYSCONFIG)
            write_whole(root / "Makefile.envs", makefile.encode())
    return root
