"""Networks in NumPy: hand-derived and in place, with as many runs together as fit the cache."""

import numpy as np

from . import network
from .network import Job
from .wire import Floats, Json

np.seterr(all="ignore")

NUMBERS_IN_CACHE = 40_000


def _loss(job: Job, z: Floats) -> Floats:
    if job.network.error == "squared":
        each = (z - job.y) ** 2
    elif job.network.error == "binary":
        each = np.logaddexp(0, z) - job.y * z
    else:
        z = z - z.max(axis=1, keepdims=True)
        each = np.log(np.exp(z).sum(axis=1, keepdims=True)) - (job.y * z).sum(axis=1, keepdims=True)
    return np.asarray(each.mean(axis=(1, 2)))


def _to_slopes(job: Job, z: Floats) -> float:
    """Turns outputs into the loss's slopes in place, but for the factor that it returns."""
    if job.network.error == "binary":
        z[:] = 1 / (1 + np.exp(-z))
    elif job.network.error == "softmax":
        z -= z.max(axis=1, keepdims=True)
        np.exp(z, out=z)
        z /= z.sum(axis=1, keepdims=True)
    z -= job.y
    return float((2 if job.network.error == "squared" else 1) / z.shape[2])


def _descend(job: Job, parameters: Floats, rates: Floats) -> Floats:
    layers, losses = list(job.network.layers(parameters)), []
    values = [job.x, *(np.empty((len(rates), units, job.x.shape[1])) for units in job.network.sizes[1:])]
    for step in range(job.steps + 1):
        for below, above, (weights, biases) in zip(values, values[1:], layers, strict=False):
            np.matmul(weights, below, out=above)
            above += biases
            if above is not values[-1]:
                np.tanh(above, out=above)
        if job.every_loss or step == job.steps:
            losses.append(_loss(job, values[-1]))
        if step == job.steps:
            break
        strides = _to_slopes(job, values[-1]) * rates[:, :, None, None]
        for at in reversed(range(len(layers))):
            (weights, biases), below, slopes = layers[at], values[at], values[at + 1]
            change = slopes @ below.swapaxes(-1, -2)
            if at:
                np.subtract(1, np.square(below, out=below), out=below)
                below *= weights.swapaxes(1, 2) @ slopes
            weights -= strides[:, at] * change
            biases -= strides[:, at] * slopes.sum(axis=2, keepdims=True)
    return np.column_stack(losses)


def _train(job: Job) -> tuple[Floats, Floats]:
    parameters = np.tile(job.start, (len(job.rates), 1))
    together = max(1, NUMBERS_IN_CACHE // (sum(job.network.sizes[1:]) * job.x.shape[1]))
    blocks = (slice(first, first + together) for first in range(0, len(parameters), together))
    return parameters, np.concatenate([_descend(job, parameters[block], job.rates[block]) for block in blocks])


def answer(request: Json) -> Json:
    return network.answer(request, _train)
