"""Tokenise and write in a second thread, so that the encoder does not wait."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from threading import Thread

# A write may be waiting for someone else's lock, which must not hold up Ctrl-C.
SECONDS_TO_FINISH = 2


def overlapped[T, R](work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Like `map`, but the caller goes on meanwhile: it uses the result before, and makes the item after.

    The work is done on one item at a time, in their order, and on none after it has failed.
    """
    running: list[Future[R]] = []
    try:
        for item in items:
            done = [future.result() for future in running]
            running = [_started(work, item)]
            yield from done
        yield from (future.result() for future in running)
    finally:
        wait(running, SECONDS_TO_FINISH)


def _started[T, R](work: Callable[[T], R], item: T) -> Future[R]:
    future = Future[R]()

    def run() -> None:
        try:
            future.set_result(work(item))
        except BaseException as error:
            future.set_exception(error)

    # Python would wait for the threads of an executor before it exits.
    Thread(target=run, daemon=True).start()
    return future
