"""The site's Node packages, its build, and a browser to test it in."""

import os
import shutil
from pathlib import Path

from tools.dev import package, toolchain
from tools.dev.steps import WEB, StepError, announce, files, fingerprint, run, stale

DIST = WEB / "dist"
MODULES = WEB / "node_modules"


def npm(script: str) -> None:
    install_packages()
    run("npm", "run", "--silent", script, cwd=WEB)


def install_packages() -> None:
    key = fingerprint(toolchain.KEY, WEB / "package.json", WEB / "package-lock.json")
    with stale(MODULES / ".installed", key) as needed:
        if needed:
            announce("Installing Node packages")
            run("npm", "ci", "--no-audit", "--no-fund", "--prefer-offline", cwd=WEB)


def build_site() -> None:
    install_packages()
    package.make_site_wheel()
    key = fingerprint(*files(WEB, skip=[MODULES.name, DIST.name]))
    with stale(MODULES / ".built", key) as needed:
        if needed or not (DIST / "index.html").is_file():
            announce("Building the site into web/dist")
            npm("build")


def install_browser() -> None:
    """See that the browser tests will find Chromium: in a setting, on PATH, or Playwright's own."""
    if os.environ.get("SHASHKI_CHROMIUM") or shutil.which("chromium"):
        return
    announce("Installing Chromium")
    if os.geteuid() == 0 and Path("/etc/debian_version").is_file() and not _is_ubuntu():
        run("apt-get", "update", "-qq")
        options = ("-y", "-qq", "--no-install-recommends")
        run("apt-get", "install", *options, "chromium", env={"DEBIAN_FRONTEND": "noninteractive"})
        return
    try:
        run("playwright", "install", "chromium")
    except StepError as error:
        raise StepError(f"{error}; install Chromium, or name it in SHASHKI_CHROMIUM") from None


def _is_ubuntu() -> bool:
    # Ubuntu's package is only a pointer to a snap, which does not run in a container.
    return "ubuntu" in Path("/etc/os-release").read_text(encoding="utf-8").lower()
