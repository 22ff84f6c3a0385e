"""Collecting garbage on the window's thread, and giving what is freed back to the system."""

import ctypes
import gc
import platform
import sys

# The numbers of these options in glibc's malloc.h.
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
_MEGABYTE = 2**20
_OLDEST = 2
_HAS_GLIBC = sys.platform == "linux" and platform.libc_ver()[0] == "glibc"
_GLIBC = ctypes.CDLL(None) if _HAS_GLIBC else None


def return_large_blocks() -> None:
    """Left alone, glibc learns to keep freed pictures and arrays of up to 32 MB in its heap.

    Lower limits save a little more, but every scratch array of a step would then need new pages.
    """
    if _GLIBC:
        _GLIBC.mallopt(_MMAP_THRESHOLD, _MEGABYTE)
        _GLIBC.mallopt(_TRIM_THRESHOLD, 8 * _MEGABYTE)
        # Each of the worker's threads would keep that much in a heap of its own.
        _GLIBC.mallopt(_ARENA_MAX, 1)


def collect_if_due() -> None:
    """The app turns automatic collection off: on a worker's thread it would destroy Qt objects."""
    due = [count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    # A file being read holds millions of young lists, which are all about to be freed anyway.
    if not gc.isenabled() and due[0] and gc.get_count()[0] < 100_000:
        collect(due.index(False) - 1 if False in due else _OLDEST)


def collect(generation: int = _OLDEST) -> None:
    gc.collect(generation)
    if generation == _OLDEST and _GLIBC:
        # By itself glibc returns only the top of a heap, and keeps every gap below that.
        _GLIBC.malloc_trim(0)
