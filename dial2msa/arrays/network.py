"""A network with one hidden layer of rectified units and one output, and Adam to fit it."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.kernels import tight_kernel

_BLOCK_ROWS = 2048
_LEAST_DEVIATION = 0.2
_MOMENTUM, _MEMORY = 0.9, 0.99


class Network(NamedTuple):
    """All float32."""

    hidden: np.ndarray  # (features, units)
    biases: np.ndarray  # (units,)
    output: np.ndarray  # (units,)

    def units(self, rows: np.ndarray) -> np.ndarray:
        """For training: (units, rows), given (rows, features). NumPy is fast along a long axis."""
        sums = self.hidden.T @ rows.T
        sums += self.biases[:, None]
        return sums.clip(0, None, out=sums)

    def gradients(
        self, rows: np.ndarray, units: np.ndarray, slopes: np.ndarray
    ) -> list[np.ndarray]:
        """Of each array, given the slope at each row's output."""
        back = slopes * (units > 0)
        return [(back @ rows).T * self.output, back.sum(axis=1) * self.output, units @ slopes]


@tight_kernel
def _add_outputs(
    network: Network, features: np.ndarray, units: np.ndarray, sums: np.ndarray
) -> None:
    for start in range(0, len(sums), len(units)):
        size, block = min(len(units), len(sums) - start), sums[start:]
        for unit in range(len(network.output)):
            for at in range(size):
                units[at] = network.biases[unit]
            for feature in range(len(features)):
                weight, values = network.hidden[feature, unit], features[feature, start:]
                for at in range(size):
                    units[at] += weight * values[at]
            for at in range(size):
                block[at] += network.output[unit] * max(units[at], np.float32(0))


def outputs(network: Network, features: np.ndarray) -> np.ndarray:
    """For (features, rows) float32. BLAS would round a row differently from batch to batch."""
    sums, units = np.zeros(features.shape[1], np.float32), np.empty(_BLOCK_ROWS, np.float32)
    _add_outputs(network, np.ascontiguousarray(features), units, sums)
    return sums


class Scales(NamedTuple):
    """Steps are taken as if each feature had mean 0 and deviation 1."""

    means: np.ndarray  # (features,) float32
    factors: np.ndarray  # (features, 1) float32


def measure_scales(rows: np.ndarray) -> Scales:
    rows = rows if len(rows) else np.zeros((1, rows.shape[1]))
    deviations = np.maximum(rows.std(axis=0, dtype=np.float64), _LEAST_DEVIATION)
    means = rows.mean(axis=0, dtype=np.float64)
    return Scales(means.astype(np.float32), 1 / deviations[:, None].astype(np.float32))


def random_network(scales: Scales, units: int, random: np.random.Generator) -> Network:
    count = len(scales.means)
    hidden = scales.factors * random.normal(0, count**-0.5, (count, units))
    arrays = hidden, -scales.means @ hidden, random.normal(0, 0.3 * units**-0.5, units)
    return Network(*(array.astype(np.float32) for array in arrays))


class Adam:
    """Climbs in place, at a rate that falls to 0. The first two arrays are a network's."""

    def __init__(self, arrays: Sequence[np.ndarray], scales: Scales, rate: float, steps: int):
        self._arrays, self._scales, self._rate, self._steps = arrays, scales, rate, steps
        bounds = np.cumsum([0, *(array.size for array in arrays)])
        # All in one, since on arrays so small each call of NumPy costs more than its work.
        self._mean, self._square, self._flat = np.zeros((3, bounds[-1]), np.float32)
        self._parts = [
            self._flat[start:stop].reshape(array.shape)
            for array, (start, stop) in zip(arrays, pairwise(bounds), strict=True)
        ]
        self._step = 0

    def climb(self, gradients: list[np.ndarray]) -> None:
        rate, self._step = self._rate * (1 - self._step / self._steps), self._step + 1
        rate *= math.sqrt(1 - _MEMORY**self._step) / (1 - _MOMENTUM**self._step)
        flat, (hidden, biases, *_), (means, factors) = self._flat, self._parts, self._scales
        for part, gradient in zip(self._parts, gradients, strict=True):
            part[:] = gradient
        hidden -= means[:, None] * biases
        self._mean += (1 - _MOMENTUM) * (flat - self._mean)
        self._square += (1 - _MEMORY) * (flat * flat - self._square)
        np.divide(rate * self._mean, np.sqrt(self._square) + 1e-6, out=flat)  # Now the changes.
        hidden *= factors
        biases -= means @ hidden
        for array, change in zip(self._arrays, self._parts, strict=True):
            array += change
