"""Uses an installed shashki as a new user would. Usage: python -I try_install.py with-site|without-site

Run it outside the checkout, in an environment that has the package and no extras.
"""

import importlib
import pkgutil
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import shashki

COMMAND = shutil.which("shashki", path=sysconfig.get_path("scripts")) or "shashki"


def import_everything() -> None:
    assert Path(shashki.__file__).is_relative_to(sys.prefix), f"{shashki.__file__} is not the installed package"
    for module in pkgutil.walk_packages(shashki.__path__, "shashki."):
        try:
            if module.name != "shashki.__main__":
                importlib.import_module(module.name)
        except ModuleNotFoundError as error:
            if error.name not in ("distributed", "numpy"):
                raise


def play_a_game() -> None:
    game, engine = shashki.Game(), shashki.Engine(seed=1)
    while not game.outcome:
        game.push(engine.play(game, level=3))
    print(f"{game.outcome}, after {len(game.moves)} plies")
    assert subprocess.check_output([COMMAND, "perft", "6"], text=True).split()[0] == "37986"


def serve_the_site() -> None:
    with subprocess.Popen([COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            [url] = re.findall(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())
            with build_opener(ProxyHandler({})).open(url, timeout=30) as page:
                assert b"<script" in page.read()
        finally:
            server.terminate()
    assert any(Path(shashki.__file__).parent.glob("_site/**/*.whl")), "the site lacks its wheel"


def be_told_how_to_get_the_site() -> None:
    done = subprocess.run([COMMAND, "serve", "--port", "0"], capture_output=True, text=True, timeout=30)
    assert done.returncode and "dev.py site" in done.stderr, done.stderr


if __name__ == "__main__":
    import_everything()
    play_a_game()
    {"with-site": serve_the_site, "without-site": be_told_how_to_get_the_site}[sys.argv[1]]()
