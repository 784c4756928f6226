"""The package's values behave as frozen dataclasses do."""

import copy
import dataclasses
import inspect
import pickle
import pprint

import pytest

from shashki import BULGARIAN, IDF, Color, Countdown, InvalidArgumentError, Outcome, Reason, Rules

WIN = Outcome(Color.WHITE, Reason.TIME)


@pytest.mark.parametrize("value", [WIN, IDF, Countdown(Reason.BALANCE, 3)])
def test_a_value_is_equal_to_its_copies_and_cannot_be_changed(value):
    twins = [pickle.loads(pickle.dumps(value)), copy.deepcopy(value), type(value)(**dataclasses.asdict(value))]
    assert {value, *twins} == {value}
    assert value != dataclasses.astuple(value)
    assert pprint.pformat(value, width=20).startswith(f"{type(value).__name__}(")
    with pytest.raises(AttributeError):
        setattr(value, dataclasses.fields(value)[0].name, None)
    with pytest.raises(AttributeError):
        delattr(value, dataclasses.fields(value)[0].name)


def test_fields_have_names_an_order_and_defaults():
    assert repr(WIN) == "Outcome(winner=<Color.WHITE: 'white'>, reason=<Reason.TIME: 'time'>)"
    assert str(inspect.signature(Rules)).startswith("(name, king_plies=30, ")
    assert Outcome.__match_args__ == ("winner", "reason")
    with pytest.raises(TypeError, match=r"Outcome.* missing .* 'reason'"):
        Outcome(None)


@pytest.mark.parametrize("replace", [dataclasses.replace, Rules.__replace__])
def test_a_changed_copy_is_checked(replace):
    assert replace(BULGARIAN, king_plies=8) == Rules("bulgarian", 8) != BULGARIAN
    with pytest.raises(InvalidArgumentError):
        replace(BULGARIAN, king_plies=0)
