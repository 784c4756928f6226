"""Files of solved endings with five and six pieces: building, listing and verifying them.

`shashki.endgame` and the engine use whatever files are in `folder()`. This module does not work in a browser.
"""

from shashki.tables._build import Plan, build, plan
from shashki.tables._files import CODES, Summary, Table, folder, info, verify

__all__ = ["CODES", "Plan", "Summary", "Table", "build", "folder", "info", "plan", "verify"]
