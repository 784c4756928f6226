"""From any Python to the checkout's own: install the toolchain and `.venv`, then go on in it."""

import os
import sys

if os.name == "nt":
    sys.exit("dev.py needs Linux or macOS. On Windows, run it under WSL, or use `pip install .`")

from tools.dev import toolchain
from tools.dev.steps import ROOT, VENV, StepError, announce, fingerprint, run, stale


def main() -> None:
    try:
        toolchain.install()
        toolchain.activate()
        _sync_packages()
    except StepError as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    python = str(VENV / "bin" / "python")
    start = f"import sys; sys.path[0] = {str(ROOT)!r}; from tools.dev.commands import main; main()"
    os.execv(python, [python, "-c", start, *sys.argv[1:]])


def _sync_packages() -> None:
    key = fingerprint(toolchain.KEY, str(ROOT), ROOT / "pyproject.toml", ROOT / "uv.lock")
    with stale(VENV / ".packages", key) as needed:
        if needed:
            announce("Installing Python packages into .venv")
            python = toolchain.PREFIX / "bin" / "python"
            # In CI a stale lock file is an error. Elsewhere it is brought up to date.
            lock = ["--locked"] if os.environ.get("CI") else []
            run("uv", "sync", "--all-extras", "--inexact", "--no-install-project", "--python", python, *lock)
