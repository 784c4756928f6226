"""The commands of `dev.py`.

`bootstrap`, `toolchain` and `steps` run under whatever Python the user has, from 3.9 on, with the
standard library alone. The rest runs in the checkout's `.venv`.
"""
