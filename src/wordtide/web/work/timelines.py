"""Timelines, one at a time. A corpus's first trains vectors that the rest share, and can be cancelled."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

from wordtide import change
from wordtide.progress import watching
from wordtide.results import Table
from wordtide.web.catalogue import Listed
from wordtide.web.refusals import Refusal


class Cancelled(Refusal):
    def __init__(self) -> None:
        super().__init__("The timeline was cancelled.", "時期の比較を中止しました。", 409)


class Timelines:
    """They are made in a thread and not as jobs, since the vectors must stay in this process."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._unanswered: dict[Future[Table], set[str]] = {}  # with the ids of their corpora
        # All by corpus id.
        self._stops: defaultdict[str, threading.Event] = defaultdict(threading.Event)
        self._reading: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._followed: defaultdict[str, dict[str, Future[Table]]] = defaultdict(dict)

    def ask(self, word: str, listed: Listed) -> Future[Table]:
        self.resume(listed.id)
        return self._submit([listed], lambda: change.show([word], listed.corpus))

    def follow(self, word: str, listed: Listed) -> Future[Table]:
        """For a page that asks again and again: one timeline until `forget`, and none after Cancel."""
        return self.follow_work(word, [listed], lambda: change.show([word], listed.corpus))

    def follow_work(self, name: str, corpora: Sequence[Listed], work: Callable[[], Table]) -> Future[Table]:
        """The same for any comparison. It is kept under the first corpus, and cancelled with either."""
        if any(self.is_cancelled(listed.id) for listed in corpora):
            raise Cancelled
        followed = self._followed[corpora[0].id]
        if name not in followed:
            followed[name] = self._submit(corpora, work)
        return followed[name]

    def forget(self, word: str, listed: Listed) -> None:
        self._followed[listed.id].pop(word, None)

    def resume(self, id: str) -> None:
        if self.is_cancelled(id):
            self._stops[id] = threading.Event()

    def cancel(self, id: str) -> None:
        """Those of this corpus that are waiting end too, or the next would start training again."""
        self._stops[id].set()
        self._followed.pop(id, None)
        # The work stops at its next report of progress, which is seconds away while a kernel compiles.
        for answer, ids in self._unanswered.copy().items():
            if id in ids:
                _settle(answer, Cancelled())

    def cancel_all(self) -> None:
        for id in list(self._stops):
            self.cancel(id)

    def is_cancelled(self, id: str) -> bool:
        """Until the next one is asked for."""
        return self._stops[id].is_set()

    @contextmanager
    def stopped(self, id: str) -> Iterator[None]:
        """No timeline reads this corpus meanwhile."""
        self.cancel(id)
        with self._reading[id]:
            yield

    def close(self) -> None:
        self.cancel_all()
        self._thread.shutdown()

    def _submit(self, corpora: Sequence[Listed], work: Callable[[], Table]) -> Future[Table]:
        stops = [self._stops[listed.id] for listed in corpora]

        def check(*progress: object) -> None:
            if any(stop.is_set() for stop in stops):
                raise Cancelled

        def make() -> Table:
            with ExitStack() as stack, watching(check):
                for listed in corpora:
                    stack.enter_context(self._reading[listed.id])
                check()
                return work()

        answer: Future[Table] = Future()
        self._unanswered[answer] = {listed.id for listed in corpora}
        answer.add_done_callback(self._unanswered.pop)
        made = self._thread.submit(make)
        made.add_done_callback(lambda done: _settle(answer, done.exception() or done.result()))
        return answer


def _settle(answer: Future[Table], outcome: Table | BaseException) -> None:
    with suppress(InvalidStateError):  # the first outcome stands
        if isinstance(outcome, BaseException):
            answer.set_exception(outcome)
        else:
            answer.set_result(outcome)
