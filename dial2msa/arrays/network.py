"""A network with one hidden layer of rectified units and one output, and Adam to fit it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.kernels import tight_kernel

_BLOCK_ROWS = 512
_LEAST_DEVIATION = 0.2
_MOMENTUM, _MEMORY = 0.9, 0.99


class Network(NamedTuple):
    """All float32."""

    hidden: np.ndarray  # (features, units)
    biases: np.ndarray  # (units,)
    output: np.ndarray  # (units,)

    def units(self, rows: np.ndarray) -> np.ndarray:
        """For training, on (rows, features)."""
        return np.maximum(rows @ self.hidden + self.biases, 0)

    def gradients(
        self, rows: np.ndarray, units: np.ndarray, slopes: np.ndarray
    ) -> list[np.ndarray]:
        """Of each array, given the slope at each row's output."""
        back = np.outer(slopes, self.output) * (units > 0)
        return [rows.T @ back, back.sum(axis=0), slopes @ units]


@tight_kernel
def _add_outputs(
    network: Network, features: np.ndarray, units: np.ndarray, sums: np.ndarray
) -> None:
    for start in range(0, len(sums), len(units)):
        size = min(len(units), len(sums) - start)
        for unit in range(len(network.output)):
            for at in range(size):
                units[at] = network.biases[unit]
            for feature in range(len(features)):
                weight, values = network.hidden[feature, unit], features[feature, start:]
                for at in range(size):
                    units[at] += weight * values[at]
            for at in range(size):
                sums[start + at] += network.output[unit] * max(units[at], np.float32(0))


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
        self._moments, self._step = [np.zeros((2, *array.shape)) for array in arrays], 0

    def climb(self, gradients: list[np.ndarray]) -> None:
        rate, self._step = self._rate * (1 - self._step / self._steps), self._step + 1
        rate *= np.sqrt(1 - _MEMORY**self._step) / (1 - _MOMENTUM**self._step)
        gradients[0] -= np.outer(self._scales.means, gradients[1])
        changes = []
        for (mean, square), gradient in zip(self._moments, gradients, strict=True):
            mean += (1 - _MOMENTUM) * (gradient - mean)
            square += (1 - _MEMORY) * (gradient**2 - square)
            changes.append(rate * mean / (np.sqrt(square) + 1e-6))
        changes[0] *= self._scales.factors
        changes[1] -= self._scales.means @ changes[0]
        for array, change in zip(self._arrays, changes, strict=True):
            array += change
