"""Hot loops as machine code: compiled by Numba on first use, and loaded from a cache after that."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys

Function = TypeVar("Function", bound=Callable[..., Any])

_njit: Any = numba.njit  # its type hints lack the options that leave out unused wrappers


def kernel(**options: Any) -> Callable[[Function], Function]:
    """For a function that Python calls. It releases the GIL. The options are those of `njit`."""

    def compile_lazily(function: Function) -> Function:
        dispatcher = _njit(nogil=True, no_cfunc_wrapper=True, **options)(function)
        with suppress(RuntimeError):  # no folder can be written, so each run compiles
            dispatcher._cache = _Cache(function)  # type: ignore[no-untyped-call]
        return cast(Function, dispatcher)

    return compile_lazily


def inner(**options: Any) -> Callable[[Function], Function]:
    """For a function that only kernels call. It is cached as a part of them, and compiles faster."""
    decorator = _njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **options)
    return cast(Callable[[Function], Function], decorator)


class _Cache(FunctionCache):
    """Numba's own sets up the whole compiler before it looks, which is a third of a second a run."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        try:
            loaded = self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        except Exception:  # cut short, or left by a version whose types have since moved
            loaded = None
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call]
        if loaded is None:
            _announce()
        return loaded


@cache
def _announce() -> None:
    logging.getLogger(__name__).info("Compiling for this computer. Later runs start sooner.")
