"""Runs long work so that Ctrl-C stops it, and shows how far it has come."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import TYPE_CHECKING, NoReturn, TypeVar

from ._native import Monitor

if TYPE_CHECKING:
    from tqdm import tqdm

T = TypeVar("T")

POLL_SECONDS = 0.1
# Work that ends sooner than this shows no bar.
QUIET_SECONDS = 1.0


def progress_bar(description: str, total: int | None) -> "tqdm[NoReturn]":
    """A bar on a terminal or in a notebook. With no total, it shows only the time."""
    # This takes a while to import, and most programs never get here.
    from tqdm import tqdm

    is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    return tqdm(
        desc=description,
        total=total,
        bar_format="{desc}: {elapsed}" if total is None else None,
        delay=QUIET_SECONDS,
        miniters=0,
        leave=False,
        disable=not is_watched,
    )


def run(work: Callable[[Monitor], T], description: str | None, total: int | None = None) -> T:
    """Runs `work` on another thread, since only the main one can see a signal.

    At Ctrl-C the monitor tells the work to stop, and nothing waits for it. With no description
    there is no bar.
    """
    monitor = Monitor()
    future: Future[T] = Future()

    def work_and_report() -> None:
        try:
            future.set_result(work(monitor))
        except BaseException as error:
            future.set_exception(error)

    def is_done() -> bool:
        return bool(wait([future], POLL_SECONDS).done)

    try:
        Thread(target=work_and_report, daemon=True).start()
        if description is not None and not is_done():
            with progress_bar(description, total) as bar:
                while not is_done():
                    bar.update(monitor.done - bar.n)
        while not is_done():
            pass
    except BaseException:
        monitor.stop()
        raise
    return future.result()
