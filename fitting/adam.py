"""Gradient descent, for both networks."""

from collections.abc import Callable, Mapping
from typing import Any

import jax
import jax.numpy as jnp

Parameters = Mapping[str, Any]


class Adam:
    """With weight decay, and a rate that rises to `rate` and then falls away over the `steps`."""

    def __init__(
        self,
        loss: Callable[[Parameters, Any], Any],
        start: Parameters,
        steps: int,
        rate: float,
        decay: float,
    ) -> None:
        self.parameters = {name: jnp.asarray(one, jnp.float32) for name, one in start.items()}
        self._means = self._squares = jax.tree.map(jnp.zeros_like, self.parameters)
        self._steps, self._done, self._rate = steps, 0, rate

        def step(p: Any, means: Any, squares: Any, batch: Any, rate: Any, count: Any) -> Any:
            slopes = jax.grad(loss)(p, batch)
            size = jnp.sqrt(sum((one**2).sum() for one in slopes.values()))
            slopes = {name: one / jnp.maximum(size / 2, 1) for name, one in slopes.items()}
            means = {name: 0.9 * means[name] + 0.1 * slopes[name] for name in p}
            squares = {name: 0.99 * squares[name] + 0.01 * slopes[name] ** 2 for name in p}
            moved = {}
            for name, one in p.items():
                change = means[name] / (1 - 0.9**count)
                change /= jnp.sqrt(squares[name] / (1 - 0.99**count)) + 1e-8
                moved[name] = one - rate * (change + decay * one * (not name.endswith("_bias")))
            return moved, means, squares

        self._step = jax.jit(step)

    def learn(self, batch: Any) -> None:
        self._done += 1
        share = min(self._done / (0.03 * self._steps), 1.02 - self._done / self._steps)
        self.parameters, self._means, self._squares = self._step(
            self.parameters,
            self._means,
            self._squares,
            batch,
            self._rate * share,
            float(self._done),
        )
