"""The PettingZoo environment."""

import copy
import pickle
import random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from shashki import BULGARIAN, IDF, Game, GameOverError, IllegalMoveError, InvalidArgumentError, Reason, encoding
from shashki.env import env


def started(fen, **options):
    made = env(**options)
    made.reset(options={"start": fen})
    return made


def play(made, move):
    made.step(encoding.action(made.game.position, move))


# These are remarks on any environment with masks, other than PettingZoo's own.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each)", "ignore:Action mask numpy array")
def test_it_passes_pettingzoos_tests():
    api_test(env(), num_cycles=1000)
    seed_test(env)
    render_test(env)


@pytest.mark.parametrize("rules", [BULGARIAN, IDF])
def test_random_games_follow_game(rules):
    rng, made, reasons = random.Random(1), env(rules=rules), set()
    for start in [None, "W:WKc1,Ke1:BKh8,Kf8", "B:WKc1,Ke1,g3:BKh8"] * 20:
        made.reset(options={"start": start})
        game, rewards = Game(start, rules), {}
        for agent in made.agent_iter():
            observation, rewards[agent], terminated, truncated, info = made.last()
            assert (terminated, truncated) == (game.outcome is not None, False)
            assert list(np.flatnonzero(observation["action_mask"])) == sorted(info.get("legal_actions", []))
            assert np.array_equal(observation["action_mask"], encoding.masks([game])[0])
            if terminated:
                assert info["outcome"] == game.outcome
                made.step(None)
                continue
            assert np.array_equal(observation["observation"], encoding.planes([game])[0])
            action = rng.choice(info["legal_actions"])
            game.push(encoding.move(game.position, action))
            made.step(action)
        white = {"1-0": 1, "0-1": -1, "1/2-1/2": 0}[game.outcome.result]
        assert rewards == {"player_0": white, "player_1": -white}
        reasons.add(game.outcome.reason)
    assert {Reason.NO_PIECES, Reason.NO_MOVES, Reason.NO_WIN_POSSIBLE} <= reasons


@pytest.mark.parametrize(("move", "left"), [("a1:c3:a5:c7:h2", 0), ("a1:e5:h2", 2)])
def test_either_of_two_captures_with_the_same_ends_can_be_played(move, left):
    made = started("W:WKa1:Bb2,g3,b4,b6")
    play(made, move)
    assert len(made.game.position.pieces()) == 1 + left


def test_the_waiting_agent_sees_its_own_side_and_has_no_actions():
    seen = started("W:Wc3:BKh8").observe("player_1")
    assert np.argwhere(seen["observation"]).tolist() == [[0, 0, 1], [5, 5, 2]]
    assert not seen["action_mask"].any()


@pytest.mark.parametrize("action", [0, -1, None, 1.5])
def test_an_illegal_action_changes_nothing(action):
    made = env()
    with pytest.raises(IllegalMoveError):
        made.step(action)
    assert (made.agent_selection, made.game.moves) == ("player_0", [])


def test_an_ended_game_takes_no_action_and_starts_no_episode():
    made = started("W:Wc3:Bd4")
    play(made, "c3:e5")
    with pytest.raises(GameOverError):
        made.step(301)
    made.step(None)
    made.step(None)
    with pytest.raises(GameOverError):
        made.step(None)
    with pytest.raises(GameOverError):
        made.reset(options={"start": "B:Wc3:B"})


def test_a_seed_repeats_the_samples():
    def samples(seed):
        made = env()
        made.reset(seed=seed)
        return [made.action_space("player_1").sample() for _ in range(5)]

    assert samples(1) == samples(1) != samples(2)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda made: pickle.loads(pickle.dumps(made))])
def test_a_copy_goes_on_alone(clone):
    made = env()
    play(made, "c3-d4")
    twin = clone(made)
    play(twin, "f6-e5")
    assert (len(made.game.moves), len(twin.game.moves)) == (1, 2)


def test_rendering():
    assert started("B:Wc3:BKh8", render_mode="ansi").render().endswith("a b c d e f g h\nBlack to move")
    image = started("B:Wc3:BKh8", render_mode="rgb_array").render()
    centres = image[24::48, 24::48].mean(axis=2)
    assert (np.argwhere(centres > 240).tolist(), np.argwhere(centres < 60).tolist()) == ([[5, 2]], [[0, 7]])
    with pytest.raises(InvalidArgumentError, match="render_mode"):
        env(render_mode="window")
