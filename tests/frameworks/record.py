"""Records what PyTorch, Keras and Optax do with each rule, for `tests/api/frameworks.rs` to hold the engine to.

Usage: `python record.py pytorch|keras|optax > NAME.json`, with that framework installed (and JAX, for Keras).
"""

import importlib
import json
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

Json = dict[str, Any]
Point = list[float]

START = [1.25, -0.75]
STEPS = 20
RATE = 0.03125
PROBLEM = {"loss": "x^4/4 + 2x y + 3y^2", "start": START, "steps": STEPS, "learning_rate": RATE}
RULES = ["gd", "momentum", "nesterov", "adagrad", "rmsprop", "adadelta", "adam", "adamw", "lion"]
CLIPS = [{"norm": 1.5}, {"value": 0.5}]
WARMUP = 4


def loss(w: Any) -> Any:
    return w[0] ** 4 / 4 + 2 * w[0] * w[1] + 3 * w[1] ** 2


def variations() -> Iterator[tuple[str, float | None, Json]]:
    """A rule, its weight decay, and the request's other fields."""
    for rule in RULES:
        yield rule, None, {}
        yield rule, 0.25, {}
    for clip in CLIPS:
        yield "adam", 0.25, {"clip": clip}
    yield "momentum", None, {"warmup": WARMUP, "schedule": {"cosine": {}}}


def with_pytorch(rule: str, decay: float | None, fields: Json) -> Point | None:
    torch = importlib.import_module("torch")
    if rule == "lion":
        return None
    w = torch.tensor(START, dtype=torch.float64, requires_grad=True)
    names = {"adagrad": "Adagrad", "rmsprop": "RMSprop", "adadelta": "Adadelta", "adam": "Adam", "adamw": "AdamW"}
    settings: Json = {} if decay is None else {"weight_decay": decay}
    if rule in ("momentum", "nesterov"):
        settings |= {"momentum": 0.9, "nesterov": rule == "nesterov"}
    optimizer = getattr(torch.optim, names.get(rule, "SGD"))([w], lr=RATE, **settings)
    if "warmup" in fields:
        return None
    for _ in range(STEPS):
        optimizer.zero_grad()
        loss(w).backward()
        for kind, most in fields.get("clip", {}).items():
            getattr(torch.nn.utils, f"clip_grad_{kind}_")([w], most)
        optimizer.step()
    return list(w.tolist())


def with_keras(rule: str, decay: float | None, fields: Json) -> Point | None:
    jax, keras = importlib.import_module("jax"), importlib.import_module("keras")
    names = {"adagrad": "Adagrad", "rmsprop": "RMSprop", "adadelta": "Adadelta", "adam": "Adam", "adamw": "AdamW"}
    settings: Json = {} if decay is None else {"weight_decay": decay}
    if rule in ("momentum", "nesterov"):
        settings |= {"momentum": 0.9, "nesterov": rule == "nesterov"}
    for kind, most in fields.get("clip", {}).items():
        settings["global_clipnorm" if kind == "norm" else "clipvalue"] = most
    rate: Any = RATE
    if "warmup" in fields:
        rate = keras.optimizers.schedules.CosineDecay(0.0, STEPS - WARMUP, warmup_target=RATE, warmup_steps=WARMUP)
    optimizer = getattr(keras.optimizers, (names | {"lion": "Lion"}).get(rule, "SGD"))(rate, **settings)
    w = keras.Variable(START, dtype="float32")
    for _ in range(STEPS):
        optimizer.apply([jax.grad(loss)(w.value)], [w])
    return list(w.numpy().tolist())


def with_optax(rule: str, decay: float | None, fields: Json) -> Point | None:
    jax, optax = importlib.import_module("jax"), importlib.import_module("optax")
    jax.config.update("jax_enable_x64", True)
    rate = optax.warmup_cosine_decay_schedule(0.0, RATE, WARMUP, STEPS) if "warmup" in fields else RATE
    clips = {"norm": optax.clip_by_global_norm, "value": optax.clip}
    links = [clips[kind](most) for kind, most in fields.get("clip", {}).items()]
    settings: Json = {"momentum": 0.9, "nesterov": rule == "nesterov"} if rule in ("momentum", "nesterov") else {}
    if decay is not None and rule in ("adamw", "lion"):
        settings["weight_decay"] = decay
    elif decay is not None:
        links.append(optax.add_decayed_weights(decay))
    chain = optax.chain(*links, getattr(optax, rule if rule in RULES[3:] else "sgd")(rate, **settings))
    w = jax.numpy.array(START)
    state = chain.init(w)
    for _ in range(STEPS):
        updates, state = chain.update(jax.grad(loss)(w), state, w)
        w = optax.apply_updates(w, updates)
    return list(w.tolist())


def main() -> None:
    convention = sys.argv[1]
    os.environ["KERAS_BACKEND"] = "jax"
    trainers: dict[str, Callable[[str, float | None, Json], Point | None]]
    trainers = {"pytorch": with_pytorch, "keras": with_keras, "optax": with_optax}
    runs = []
    for rule, decay, fields in variations():
        if (end := trainers[convention](rule, decay, fields)) is not None:
            optimizer = rule if decay is None else {rule: {"weight_decay": decay}}
            runs.append(json.dumps({"fields": {"optimizer": optimizer, **fields}, "end": end}))
    version = importlib.import_module(convention.removeprefix("py")).__version__
    head = json.dumps({"version": version, "problem": {**PROBLEM, "convention": convention}})
    print(head[:-1], ', "runs": [\n  ', ",\n  ".join(runs), "\n]}", sep="")


if __name__ == "__main__":
    main()
