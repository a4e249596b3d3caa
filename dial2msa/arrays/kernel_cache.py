"""Compiled kernels on disk: a checksummed file for each kernel, signature and machine.

Numba's own cache misses an edit to a callee in another file, trusts damaged files, and reads only
folders that it can write. This one stands in its place, through names that Numba does not
document: pyproject.toml caps Numba's version, and tests/arrays/test_kernels.py fails if one moves.
"""

import logging
import pickle
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
import xxhash
from llvmlite.binding import parse_assembly
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from dial2msa.io.cache import KERNEL_SUFFIX, kernel_folder, warn_unwritable
from dial2msa.io.storage import checksum

_DIGEST_BYTES = 8
_folder = cache(kernel_folder)
_source_checksum = cache(checksum)


@cache
def _announce_compiling() -> None:
    logging.getLogger(__name__).info("Compiling for this machine; later runs skip this.")


def _parts(result: Any) -> tuple[Any, ...]:
    """What Numba would store, less two things that are slow to load and that only linking needs.

    Those are the LLVM code, but for the name of the way in, and the callees' empty environments.
    """
    (name, kind, (machine_code, _)), *middle, environments = result._reduce()
    names = parse_assembly(f'@"{result.fndesc.llvm_cpython_wrapper_name}" = global i8 0')
    library = name, kind, (machine_code, names.as_bitcode())
    return library, *middle, tuple(each for each in environments if each.consts)


class KernelCache:
    """What a Numba dispatcher asks before it compiles a signature, and tells afterwards."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__name__}"
        self._line = function.__code__.co_firstlineno
        # Both are read at import, so that an upgrade under a running process changes neither.
        self._source = _source_checksum(Path(function.__code__.co_filename))
        self.cache_path = _folder()

    def _path(self, signature: Any, context: Any) -> Path:
        machine = context.codegen().magic_tuple(), sys.implementation.cache_tag
        compiler = numba.__version__, vars(numba.config)["BOUNDSCHECK"]
        key = repr((self._source, self._line, signature, machine, compiler))
        digest = xxhash.xxh3_64_hexdigest(key.encode())
        return self.cache_path / f"{self._name}-{digest}{KERNEL_SUFFIX}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            stored = self._path(signature, context).read_bytes()
        except OSError:
            stored = b""
        digest, content = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
        if digest == xxhash.xxh3_64_digest(content):
            stored_signature, parts = pickle.loads(content)
            if stored_signature == signature:  # Two NamedTuples may print alike.
                # Only the runtime is needed. The compiler would add a quarter to start-up.
                rtsys.initialize(context)
                return CompileResult._rebuild(context, *parts)
        _announce_compiling()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # Addresses that hold in this process alone.
            return
        content = dumps((signature, _parts(result)))
        path = self._path(signature, result.target_context)
        try:  # In place, so a killed process leaves no other file. Half of one fails its checksum.
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(xxhash.xxh3_64_digest(content) + content)
        except OSError as error:
            warn_unwritable(error)
