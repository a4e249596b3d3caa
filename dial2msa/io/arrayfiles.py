"""One array in one file: plain, to be memory-mapped, or packed to about a quarter of the size.

A packed file is the header of a .npy file, and then the array's bytes as Blosc frames.
"""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

PLAIN, PACKED = "npy", "blosc"
_FRAME_BYTES, _FRAME_HEADER_BYTES = 1 << 22, 16
_THREADS = 4
_LEAST_MAPPED_BYTES = 1 << 20  # Each map holds a file open, and macOS allows 256.


def _blosc() -> ModuleType:
    import blosc

    blosc.set_nthreads(1)  # Its own threads write their blocks in any order.
    blosc.set_releasegil(True)
    return blosc


def _for_each(work: Callable[[Any], Any], frames: Sequence[Any]) -> list[Any]:
    with ThreadPoolExecutor(_THREADS) as pool:  # It starts none until it is used.
        return list((pool.map if len(frames) > 1 else map)(work, frames))


def _bytes_of(array: np.ndarray) -> np.ndarray:
    return array.reshape(-1).view(np.uint8)


def _frames(array: np.ndarray) -> list[bytes]:
    """Like bytes of all rows go together, which is what makes numbers compress."""
    blosc, content = _blosc(), _bytes_of(array)
    width = min(array.itemsize * math.prod(array.shape[1:]), blosc.MAX_TYPESIZE) or 1

    def pack(start: int) -> bytes:
        frame = content[start : start + _FRAME_BYTES].data
        return blosc.compress(frame, width, 1, blosc.SHUFFLE, "zstd")

    return _for_each(pack, range(0, len(content), _FRAME_BYTES))


def write_array(path: Path, array: np.ndarray) -> None:
    """`np.save` gives the same plain file, but reports a full disk as a count of items."""
    array = np.ascontiguousarray(array)
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, np.lib.format.header_data_from_array_1_0(array))
        file.writelines(_frames(array) if path.suffix == f".{PACKED}" else [_bytes_of(array).data])


def _unpack(rest: memoryview, array: np.ndarray, name: str) -> None:
    blosc, frames = _blosc(), []
    for start in range(0, array.nbytes, _FRAME_BYTES):
        size, packed, _ = blosc.get_cbuffer_sizes(bytes(rest[:_FRAME_HEADER_BYTES]).ljust(32))
        is_whole = blosc.cbuffer_validate(rest[:packed])
        if not is_whole or size != min(array.nbytes - start, _FRAME_BYTES):
            raise ValueError(f"{name} does not fill its array")
        frames.append((rest[:packed], array.ctypes.data + start))
        rest = rest[packed:]
    _for_each(lambda frame: blosc.decompress_ptr(*frame), frames)


def read_array(path: Path) -> np.ndarray:
    """It is read-only, and runs no code."""
    with path.open("rb") as file:
        np.lib.format.read_magic(file)
        shape, _, dtype = np.lib.format.read_array_header_1_0(file)
        if dtype.hasobject:
            raise ValueError(f"{path.name} holds objects")
        if path.suffix == f".{PLAIN}":
            size = math.prod(shape) * dtype.itemsize
            if size < _LEAST_MAPPED_BYTES:
                return np.frombuffer(file.read(size), dtype).reshape(shape)
            return np.asarray(np.memmap(file, dtype, "r", file.tell(), shape))
        array = np.empty(shape, dtype)
        _unpack(memoryview(file.read()), array, path.name)
    array.flags.writeable = False
    return array
