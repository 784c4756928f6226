import math
import random

import pytest

from shashki import InvalidArgumentError
from shashki.match import Sprt
from shashki.match._statistics import elo, elo_interval, log_likelihood_ratio

LEVEL = (0.02, 0.18, 0.6, 0.18, 0.02)
# A mean score of 0.55, which is 34.86 Elo.
AHEAD = (0.01, 0.11, 0.59, 0.25, 0.04)


@pytest.mark.parametrize(("score", "rating"), [(0.5, 0), (10 / 11, 400), (1 / 11, -400), (1, math.inf), (0, -math.inf)])
def test_elo_is_logistic(score, rating):
    assert elo(score) == pytest.approx(rating)


def test_the_interval_holds_the_truth_95_times_in_100():
    rng = random.Random(1)
    held = 0
    for _ in range(1000):
        sample = rng.choices(range(5), AHEAD, k=200)
        low, high = elo_interval([sample.count(n) for n in range(5)])
        held += low < 34.86 < high
    assert 930 <= held <= 975


def test_a_few_equal_pairs_are_no_certainty():
    low, high = elo_interval((0, 0, 3, 0, 0))
    assert low < -100 < 100 < high
    assert log_likelihood_ratio(Sprt(), (0, 0, 0, 0, 2)) < Sprt().bounds[1]


@pytest.mark.parametrize(("truth", "right"), [(LEVEL, 0), (AHEAD, 1)])
def test_the_sequential_test_errs_as_often_as_it_says(truth, right):
    rng, test = random.Random(1), Sprt(0, 34.86, 0.1, 0.1)
    wrong = 0
    for _ in range(400):
        pairs = [0] * 5
        while test.bounds[0] < (llr := log_likelihood_ratio(test, pairs)) < test.bounds[1]:
            pairs[rng.choices(range(5), truth)[0]] += 1
        wrong += (llr > 0) != right
    assert 16 <= wrong <= 52


@pytest.mark.parametrize("numbers", [(5, 0), (0, math.nan), (0, 1e9), (0, 5, 0, 0.05), (0, 5, 0.05, 1)])
def test_a_senseless_test_is_refused(numbers):
    with pytest.raises(InvalidArgumentError):
        Sprt(*numbers)
