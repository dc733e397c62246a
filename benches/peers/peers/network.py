"""A request about a tanh network under plain descent, read and answered for the Python peers."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from . import wire
from .wire import Floats, Json


class Network(NamedTuple):
    sizes: tuple[int, ...]  # inputs first
    error: str  # `squared`, `binary` or `softmax`

    def layers(self, parameters: Any) -> Iterator[tuple[Any, Any]]:
        """Views of each layer's weights and biases, along the last axis."""
        first, runs = 0, parameters.shape[:-1]
        for inputs, units in zip(self.sizes, self.sizes[1:], strict=False):
            biases = first + units * inputs
            weights = parameters[..., first:biases].reshape(*runs, units, inputs)
            yield weights, parameters[..., biases : biases + units, None]
            first = biases + units


class Job(NamedTuple):
    network: Network
    x: Floats  # a column for each row of the table
    y: Floats  # likewise; one-hot for a softmax
    start: Floats
    rates: Floats  # a row for each run, a column for each layer
    steps: int
    every_loss: bool  # or only the last


Train = Callable[[Job], tuple[Floats, Floats]]  # each run's last parameters, and its losses


def _rates(request: Json, layers: int) -> Floats:
    if "learning_rate" in request:
        return np.full((1, layers), request["learning_rate"])
    if "learning_rates" in request:
        return np.repeat(wire.spaced(request["learning_rates"]["log"], "log")[:, None], layers, axis=1)
    rates, scales = wire.spaced(request["x"], "log"), wire.spaced(request["y"], "log")
    cells = np.repeat(np.tile(rates, len(scales))[:, None], layers, axis=1)
    cells[:, 0] *= np.repeat(scales, len(rates))
    return cells


def _job(request: Json) -> Job:
    data = request["loss"]["network"]
    rows = len(data["y"])
    x = np.fromiter(chain.from_iterable(data["x"]), float).reshape(rows, -1).T.copy()
    y, error = np.array([data["y"]], float), "squared"
    if data["error"] == "cross_entropy":
        error = "binary" if y.max() == 1 else "softmax"
    if error == "softmax":
        y = (y == np.arange(y.max() + 1)[:, None]).astype(float)
    network = Network((len(x), *data["hidden"], len(y)), error)
    rates = _rates(request, len(network.sizes) - 1)
    return Job(network, x, y, np.array(request["start"]), rates, request["steps"], len(rates) == 1)


def answer(request: Json, train: Train) -> Json:
    job = _job(request)
    parameters, losses = train(job)
    if "learning_rate" in request:
        return {
            "series": {"step": np.arange(job.steps + 1), "loss": losses[0]},
            "outcome": {"parameters": parameters[0]},
        }
    if "learning_rates" in request:
        runs = zip(job.rates[:, 0].tolist(), parameters, losses[:, -1].tolist(), strict=True)
        return {"runs": [{"learning_rate": rate, "parameters": row, "loss": loss} for rate, row, loss in runs]}
    return {"loss": losses[:, -1].reshape(request["y"]["count"], -1).copy()}
