"""Value iteration against a closed form, and the two learners against value iteration."""

import numpy as np
import pytest

from utils.rl.envs import CliffWalk, FiniteEnvironment
from utils.rl.episodes import play
from utils.rl.planning import value_iteration
from utils.rl.tabular import q_learning, sarsa

each_learner = pytest.mark.parametrize("learn", [q_learning, sarsa])


class Treadmill(FiniteEnvironment):
    """One state and one action, which earns 1 and may or may not end the task."""

    n_states = n_actions = 1

    def __init__(self, ends):
        super().__init__(max_steps=1)
        self.ends = ends

    def first_state(self, rng):
        return 0

    def move(self, state, action):
        return 0, 1.0, self.ends


@pytest.mark.parametrize("gamma", [1, 0.9, 0])
def test_value_iteration_counts_the_steps_to_the_goal(gamma):
    distances = [(3 - row) + (11 - column) for row in range(3) for column in range(12)] + [13]
    expected = [-sum(gamma**k for k in range(steps)) for steps in distances]
    V = value_iteration(CliffWalk(), gamma).max(axis=1)
    assert V[:37] == pytest.approx(expected) and V[47] == 0


def test_value_iteration_says_when_values_grow_without_end():
    with pytest.raises(ValueError, match="no convergence"):
        value_iteration(Treadmill(ends=False), gamma=1, max_sweeps=50)


@pytest.mark.parametrize("gamma", [1, 0.9])
@pytest.mark.parametrize("seed", range(3))
def test_q_learning_finds_the_exact_table_from_random_play(seed, gamma):
    Q, _ = q_learning(CliffWalk(), 800, alpha=1, epsilon=1, gamma=gamma, seed=seed)
    assert Q[:37] == pytest.approx(value_iteration(CliffWalk(), gamma)[:37])


def test_q_learning_walks_the_edge_and_sarsa_earns_more_while_exploring():
    env = CliffWalk()
    bold, careful = ([learn(env, seed=seed) for seed in range(10)] for learn in (q_learning, sarsa))
    for Q, _ in bold:
        assert sum(play(env, Q.argmax(axis=1).item).rewards) == -13
    for Q, _ in careful:
        assert sum(play(env, Q.argmax(axis=1).item).rewards) < -13
    assert -60 < np.mean([returns[-100:] for _, returns in bold]) < -40
    assert -35 < np.mean([returns[-100:] for _, returns in careful]) < -18


@each_learner
@pytest.mark.parametrize(("ends", "value"), [(True, 1), (False, 1 / (1 - 0.8))])
def test_only_termination_cuts_off_the_future(learn, ends, value):
    Q, returns = learn(Treadmill(ends), 300, gamma=0.8)
    assert Q[0, 0] == pytest.approx(value)
    assert list(returns) == [1] * 300


@each_learner
def test_a_seed_fixes_the_run(learn):
    first, again, other = (learn(CliffWalk(), 10, seed=seed)[0] for seed in (0, 0, 1))
    assert (first == again).all() and (first != other).any()


@each_learner
@pytest.mark.parametrize(
    ("name", "value"), [("episodes", 0), ("alpha", 2), ("epsilon", -0.1), ("gamma", np.nan)]
)
def test_a_bad_setting_is_named(learn, name, value):
    with pytest.raises(ValueError, match=name):
        learn(CliffWalk(), **{name: value})
