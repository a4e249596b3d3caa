"""How the C library hands out memory."""

import ctypes
import platform

_M_ARENA_MAX = -8  # From glibc's malloc.h.


def share_one_heap() -> None:
    """Let any thread reuse what another has freed. By default glibc keeps it for that thread.

    This holds for the whole process, so it is for a command to call, before it starts threads.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
