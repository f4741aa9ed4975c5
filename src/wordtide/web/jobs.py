"""Long work, one job at a time, in a process of its own: pages stay quick, and a job can be stopped."""

import _thread
import logging
import logging.handlers
import os
import shutil
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Literal

from wordtide.errors import InputError
from wordtide.progress import watching
from wordtide.web.refusals import Refusal

_GRACE_SECONDS = 2
_MOST_NOTES = 20


@dataclass
class Job:
    kind: Literal["build", "find"]
    name: str
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    step: str = ""
    done: int = 0
    total: int | None = None
    expected: int | None = None  # a guess at `total`, for work that cannot tell
    seconds: float = 0
    error: str = ""
    notes: list[str] = field(default_factory=list)


class Jobs:
    def __init__(self) -> None:
        self.latest: Job | None = None
        self._lock = threading.Lock()
        self._stop = threading.Event()
        self._follower: threading.Thread | None = None

    def require_idle(self) -> None:
        if self.latest and self.latest.state == "running":
            raise Refusal(
                f"The workbench is busy with “{self.latest.name}”. Wait for it, or cancel it.",
                f"「{self.latest.name}」を処理中です。終わるのを待つか、中止してください。",
                409,
            )

    def start(
        self, job: Job, task: Callable[[], None], folder: Path, finish: Callable[[], None] = lambda: None
    ) -> Job:
        """Run `task`, which must pickle, inside `folder`; then `finish` here; then remove the folder."""
        with self._lock:
            self.require_idle()
            self.latest = job
            self._stop.clear()
            self._follower = threading.Thread(target=self._run, args=[job, task, folder, finish], daemon=True)
            self._follower.start()
        return job

    def cancel(self) -> None:
        """Stop the running job, if there is one, and wait for it."""
        with self._lock:
            self._stop.set()
            if self._follower:
                self._follower.join()

    def _run(self, job: Job, task: Callable[[], None], folder: Path, finish: Callable[[], None]) -> None:
        is_done = False
        try:
            if self._follow(job, task, folder):
                finish()
                is_done = True
        except OSError as error:
            job.error = str(error)
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            job.state = "done" if is_done else "cancelled" if self._stop.is_set() else "failed"

    def _follow(self, job: Job, task: Callable[[], None], folder: Path) -> bool:
        from loky.backend import get_context

        context = get_context("loky")  # unlike "spawn", it does not run the user's script again
        (events, event_sender), (leash, leash_holder) = context.Pipe(False), context.Pipe(False)
        process = context.Process(target=_work, args=[task, folder, event_sender, leash])
        process.start()
        event_sender.close()
        leash.close()
        started, is_done = time.monotonic(), False
        with events, leash_holder, suppress(EOFError, BrokenPipeError):
            while not (is_done or self._stop.is_set()):
                job.seconds = round(time.monotonic() - started, 1)
                if events.poll(0.1):
                    is_done = _note(job, *events.recv())
                elif not (process.is_alive() or events.poll()):
                    break
        process.join(_GRACE_SECONDS)
        process.terminate()
        process.join()
        if not (is_done or job.error or self._stop.is_set()):
            job.error = (
                "The work stopped unexpectedly, perhaps for lack of memory. The terminal may say more."
            )
        return is_done


def _note(job: Job, event: str, value: Any) -> bool:
    if event == "progress":
        job.step, job.done, job.total = value
    elif event == "error":
        job.error = value
    elif event == "note" and len(job.notes) <= _MOST_NOTES:
        job.notes.append(value if len(job.notes) < _MOST_NOTES else "…")
    return event == "done"


def _work(task: Callable[[], None], folder: Path, events: Any, leash: Any) -> None:
    """The job's process. The leash closes when the job is cancelled, and when the server dies."""

    def interrupt_when_loose() -> None:
        with suppress(OSError):
            leash.poll(None)
        _thread.interrupt_main()

    if hasattr(os, "nice"):
        os.nice(10)
    os.chdir(folder)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell ignores it in background commands
    outbox: Any = SimpleNamespace(put_nowait=lambda record: events.send(("note", record.getMessage())))
    handler = logging.handlers.QueueHandler(outbox)
    handler.addFilter(lambda record: record.name != "wordtide.corpus.workspace")  # its offer to resume
    logging.getLogger("wordtide").addHandler(handler)
    with suppress(KeyboardInterrupt, BrokenPipeError):
        threading.Thread(target=interrupt_when_loose, daemon=True).start()
        outcome = "done", ""
        try:
            with watching(lambda *progress: events.send(("progress", progress))):
                task()
        except (InputError, OSError) as error:
            outcome = "error", str(error)
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # the leash is about to close in any case
        events.send(outcome)
