"""The message for a library that only an extra installs."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Around imports: if a library is missing, say what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = f'{purpose} needs {error.name}: run `pip install ".[{extra}]"` in a clone of shashki'
        raise ModuleNotFoundError(message, name=error.name) from None
