"""Run one function over many pieces of work, on this machine's cores or on a Dask cluster."""

import atexit
import gc
import itertools
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from wordtide.errors import InputError, require
from wordtide.progress import watching

Item = TypeVar("Item")
Result = TypeVar("Result")

_CONNECT_SECONDS = 10
_WORKER_WAIT_SECONDS = 60


def map_shards(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    scheduler: str | None = None,
    workers: int | None = None,
    threads: bool = False,
) -> Generator[Result, None, None]:
    """Yield `function(item)` for each item, in order, with only a few items in hand at a time.

    The function and the items must pickle. `scheduler` is a Dask scheduler's address; without
    one, `workers` local processes run (one for each core by default), or none for a single item.
    Choose `threads` for a function that releases the GIL: they start at once and copy nothing.
    """
    if workers is not None and workers < 1:
        raise InputError(f"The number of workers must be 1 or more, not {workers}.")
    items = iter(items)
    if scheduler is not None:
        with _cluster(scheduler) as client:
            yield from _in_order(
                lambda item: client.submit(function, item, pure=False),
                items,
                ahead=lambda: 2 * max(1, sum(client.nthreads().values())),
            )
        return
    count = workers or available_cores()
    head = list(itertools.islice(items, 2))
    if count == 1 or len(head) < 2:
        yield from map(function, itertools.chain(head, items))
        return
    with _local_pool(count, threads) as pool:
        yield from _in_order(
            lambda item: pool.submit(function, item),
            itertools.chain(head, items),
            ahead=lambda: 2 * count,
        )


@contextmanager
def in_background(
    function: Callable[[Item], Result], items: Sequence[Item], workers: int | None = None
) -> Iterator[Callable[[], list[Result]]]:
    """Have another process start on the items, unless there is one core or one worker.

    What is yielded gives the results in order, and itself does the items that have not been started.
    """
    if (workers or available_cores()) == 1:
        yield lambda: list(map(function, items))
        return
    # Items wait in a pool of threads, since loky cannot be stopped while it holds a cancelled one.
    with _local_pool(2, threads=True) as feeders, _local_pool(1, threads=False) as pool:

        def in_process(item: Item) -> Any:
            return pool.submit(uncollected, function, item).result()

        futures = [feeders.submit(in_process, item) for item in items]

        def results() -> list[Result]:
            own = {at: function(items[at]) for at in reversed(range(len(items))) if futures[at].cancel()}
            return [own[at] if at in own else future.result() for at, future in enumerate(futures)]

        yield results


@contextmanager
def in_thread(work: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
    """Start `work` in a thread, and give a function that waits for its result.

    Its progress is not shown. If the block is left early, it stops at its next step of `track`.
    """
    from concurrent.futures import CancelledError

    left = threading.Event()

    def stop_if_left(*_: object) -> None:
        if left.is_set():
            raise CancelledError

    def watched() -> Result:
        with watching(stop_if_left):
            return work()

    with _local_pool(1, threads=True) as pool:
        try:
            yield pool.submit(watched).result
        finally:
            left.set()


def uncollected(function: Callable[[Item], Result], item: Item) -> Result:
    """`collector_paused` for one call, in a form that can be sent to a worker."""
    with collector_paused():
        return function(item)


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes many objects and no cycles: Python would search them all for garbage many times."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _in_order(
    submit: Callable[[Item], Any], items: Iterator[Item], ahead: Callable[[], int]
) -> Iterator[Any]:
    pending: deque[Any] = deque()
    for item in items:
        pending.append(submit(item))
        while len(pending) >= ahead():
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


@contextmanager
def _local_pool(count: int, threads: bool) -> Iterator[Any]:
    from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

    if threads:
        pool = ThreadPoolExecutor(count)
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)
        return
    # Unlike multiprocessing's, loky's workers do not run the user's script again as they start.
    from loky import ProcessPoolExecutor
    from loky.backend import get_context

    reader, writer = get_context("loky").Pipe(False)
    pool = ProcessPoolExecutor(
        count,
        initializer=_start_worker,
        initargs=(reader, gc.get_threshold()),
        # loky would take a model that loads after the first job for a leak, and restart its worker.
        env={"OPENBLAS_NUM_THREADS": "1", "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"},
    )
    try:
        yield pool
        pool.shutdown()
    except BrokenExecutor:
        raise InputError(
            "A worker process died, most likely for lack of memory. Try fewer --workers."
        ) from None
    finally:
        pool.shutdown(kill_workers=True)
        reader.close()
        writer.close()


def _start_worker(reader: Any, gc_thresholds: tuple[int, ...]) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*gc_thresholds)
    atexit.register(os._exit, 0)  # or the parent waits while a model is freed object by object
    threading.Thread(target=_exit_when_orphaned, args=[reader], daemon=True).start()


def _exit_when_orphaned(reader: Any) -> None:
    """Only the parent holds the pipe's other end, which every system closes when a process dies."""
    with suppress(OSError):  # how Windows reports the closing
        reader.poll(None)
    os._exit(1)


@contextmanager
def _cluster(address: str) -> Iterator[Any]:
    from concurrent.futures import CancelledError

    dask = require("distributed", "cluster")
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address} ({error}). Start one with `dask scheduler`."
        ) from None
    try:
        try:
            client.wait_for_workers(1, timeout=_WORKER_WAIT_SECONDS)
        except TimeoutError:
            raise InputError(
                f"The scheduler at {address} has no workers. Start some with `dask worker {address}`."
            ) from None
        yield client
    except (dask.KilledWorker, CancelledError) as error:
        raise InputError(
            f"The cluster at {address} stopped, or its workers kept dying ({type(error).__name__}). "
            "Look at its logs, then run the command again."
        ) from None
    finally:
        client.close()
