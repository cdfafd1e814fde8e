import io
from contextlib import ExitStack

import numpy as np
import pytest

from harmonium.server.bodies import Bodies
from harmonium.server.refusals import Later
from harmonium.server.turns import Turns


def arrive(turns, caller):
    stay = ExitStack()
    return caller, stay.enter_context(turns.join(caller)), stay


def test_waiting_callers_go_in_rotation():
    turns = Turns(size=1, places=20)
    present = [arrive(turns, caller) for caller in "abaaaabbbc"]
    started = []
    for finished in range(len(present)):
        started += [entry for entry in present if entry[1].is_set() and entry not in started]
        started[finished][2].close()
    assert "".join(caller for caller, *_ in started) == "ababcababa"


@pytest.mark.parametrize("places", [0, 1, 6])
def test_turns_keep_their_bounds_and_leave_no_worker_idle(places):
    rng, turns, present = np.random.default_rng(places), Turns(3, places), []
    for _ in range(2000):
        if present and rng.random() < 0.45:
            present.pop(rng.integers(len(present)))[2].close()
        else:
            try:
                present.append(arrive(turns, rng.choice(4, p=[0.7, 0.1, 0.1, 0.1])))
            except Later:
                assert len(present) >= 3
        running = [caller for caller, turn, _ in present if turn.is_set()]
        waiting = [caller for caller, turn, _ in present if not turn.is_set()]
        assert turns.waiting == len(waiting) <= places
        assert min(3, len(present)) <= len(running) <= 4
        assert all(running.count(caller) <= 3 for caller in running)
        assert len(running) == 4 or set(waiting) <= set(running)


def test_large_bodies_are_held_within_a_budget_that_small_ones_escape():
    most = 20 * 2**20
    bodies = Bodies(most)

    def read(caller, size=most):
        return bodies.read({"wsgi.input": io.BytesIO(bytes(size))}, caller, most)

    with ExitStack() as held:
        for caller, refused in (("a", "a"), ("b", "c")):
            held.enter_context(read(caller))
            held.enter_context(read(caller))
            with pytest.raises(Later):
                held.enter_context(read(refused))
        assert sum(map(len, held.enter_context(read("a", 2**20)))) == 2**20
    with read("a") as pieces:
        assert sum(map(len, pieces)) == most
