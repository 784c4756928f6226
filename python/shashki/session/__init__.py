"""What the web page asks of the package: JSON in, JSON out.

The page and this package ship together, so the requests themselves are no public interface.
A request carries all its state, and can be repeated after the worker has been restarted.
"""

import json
from collections.abc import Callable, Generator, Iterator
from importlib import import_module

from shashki.errors import ShashkiError
from shashki.session._json import SessionError, refusal_json

__all__ = ["answer"]


def answer(request: str) -> Iterator[str]:
    """Answer `{"name": "game.state", "args": {...}}`, a slice of work at a time.

    Yields `{"progress": ...}` after each slice, then one `{"result": ...}` or `{"error": ...}`.
    To cancel the request, drop the iterator.
    """
    try:
        fields = json.loads(request)
        result = _handler(fields["name"])(**fields["args"])
        if isinstance(result, Generator):
            result = yield from _slices(result)
        reply = json.dumps({"result": result})
    except ShashkiError as error:
        reply = json.dumps({"error": refusal_json(error)})
    except Exception as error:
        # A fault in one request must not take the worker, and every other request, with it.
        cause = f"{type(error).__name__}: {error}"
        reply = json.dumps({"error": refusal_json(SessionError("unexpected", cause=cause))})
    yield reply


def _handler(name: str) -> Callable[..., object]:
    """The request "game.state" is `state` in `_game.py`, which is imported when first needed."""
    topic, function = name.split(".")
    module = import_module(f"{__name__}._{topic}")
    if function not in module.REQUESTS:
        raise LookupError(f"there is no request {name}")
    handler: Callable[..., object] = getattr(module, function)
    return handler


def _slices(work: Generator[object, None, object]) -> Generator[str, None, object]:
    try:
        while True:
            yield json.dumps({"progress": next(work)})
    except StopIteration as finished:
        return finished.value
    finally:
        work.close()
