#!/usr/bin/env python3
"""Set up, build, test and play from a checkout. `python3 dev.py --help` lists the commands."""

from tools.dev.bootstrap import main

if __name__ == "__main__":
    main()
