"""Under the default limits, the program spends nothing on steps that a run never takes or that change nothing."""

import json

from conftest import send


def ask(port, route, request):
    status, body = send(port, route, request)
    assert status == 200, body
    return json.loads(body)


def test_a_sweep_with_a_stop_is_not_refused_for_ten_million_steps(serve):
    stop = {"measure": "loss", "below": 1e-6}
    sweep = {"loss": "w^2", "steps": 10**7, "learning_rates": [0.25] * 2000}
    port = serve().port
    assert send(port, "/sweep", sweep)[0] == 422
    # The loss is 0.25 to the power t, which is first below 1e-6 at t = 10.
    assert {run["steps"] for run in ask(port, "/sweep", {**sweep, "stop": stop})["runs"]} == {10}


def test_a_run_at_rest_among_subnormal_numbers_ends_where_a_plain_loop_does(serve):
    w = 1.0
    while (following := w - 0.1 * (2 * w)) != w:
        w = following
    run = ask(serve().port, "/trajectory", {"loss": "w^2", "learning_rate": 0.1, "steps": 10**7, "max_points": 2})
    assert 0 < w < 1e-320
    assert (run["outcome"]["parameters"]["w"], run["outcome"]["steps"]) == (w, 10**7)
