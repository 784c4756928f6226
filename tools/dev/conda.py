"""Usage: conda.py PREFIX PACKAGE... A program of its own, because py-rattler is installed only for it."""

import asyncio
import os
import sys

from rattler import VirtualPackage, install, solve

from tools.dev.steps import CACHE


async def fetch(prefix: str, *packages: str) -> None:
    records = await solve(["conda-forge"], packages, virtual_packages=VirtualPackage.detect())
    await install(records, prefix, cache_dir=CACHE / "packages", show_progress=True)


if __name__ == "__main__":
    asyncio.run(fetch(*sys.argv[1:]))
    sys.stdout.flush()
    # The installer's threads can crash an interpreter that shuts down under them.
    os._exit(0)
