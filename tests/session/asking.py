"""Asking `shashki.session` as the worker does."""

import json

from shashki.session import answer


def replies(name, **args):
    return map(json.loads, answer(json.dumps({"name": name, "args": args})))


def ask(name, **args):
    *_, last = replies(name, **args)
    assert "result" in last, last
    return last["result"]


def refusal(name, **args):
    *_, last = replies(name, **args)
    return last["error"]
