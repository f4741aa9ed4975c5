"""Getting ready while the user is still choosing a text.

Classical Japanese and Uyghur take more memory than all the rest, so they are only compiled here. The Read
page loads each when it is given such a text.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from wordtide.errors import InputError
from wordtide.web.routes.ranking import whole_ranking
from wordtide.web.routes.read import prepare
from wordtide.web.samples import Language
from wordtide.web.work import tasks
from wordtide.web.work.background import run_apart
from wordtide.web.workbench import Workbench

_COMPILED: tuple[Language, ...] = ("ja-classical", "ug")


@contextmanager
def warming_up(bench: Workbench) -> Iterator[None]:
    stop = threading.Event()
    thread = threading.Thread(target=_warm_up, args=[bench, stop], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _warm_up(bench: Workbench, stop: threading.Event) -> None:
    prepare(bench, "ja")
    with suppress(InputError):
        whole_ranking(bench, flagged=False)
    # Compiling holds the GIL, so another process fills Numba's cache, and this one only loads from it.
    for _ in run_apart(partial(tasks.scan_samples, _COMPILED), bench.folder, stop):
        pass
