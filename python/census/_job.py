"""Waiting for the library, which works on threads of its own."""

from __future__ import annotations

import atexit
import logging
import os
import select
import sys
import threading
import warnings
import weakref
from collections.abc import Callable, Generator
from typing import Any

from . import _engine
from ._arguments import Arguments
from ._errors import Error, InputWarning, Stopped, error_of
from ._progress import Bar


class _Process:
    """The jobs of this process, which must not outlive it or be copied by a fork."""

    def __init__(self) -> None:
        self._tasks: weakref.WeakSet[_engine.Task] = weakref.WeakSet()
        self._lock = threading.RLock()
        self._has_threads = False
        self._has_lost_threads = False

    def start(self, action: str, arguments: Arguments, values: dict[str, Any]) -> _engine.Task:
        if self._has_lost_threads:
            raise Error(
                "census cannot run in this process, because it was forked while a job or an "
                "iterator of solutions was open; end those first, or use the start method spawn"
            )
        with self._lock:
            self._has_threads = True
            family, settings, options = arguments.family, arguments.settings, arguments.options
            task = _engine.start(
                action, family, settings, options, values, bool(arguments.progress)
            )
            self._tasks.add(task)
            return task

    def end(self, task: _engine.Task) -> None:
        task.close()
        with self._lock:
            self._tasks.discard(task)

    def end_all(self) -> None:
        with self._lock:
            for task in list(self._tasks):
                task.close()

    def before_fork(self) -> None:
        self._lock.acquire()
        if self._has_threads and not self._tasks and not self._has_lost_threads:
            self._has_threads = not _engine.end_idle_threads()

    def after_fork_in_parent(self) -> None:
        self._lock.release()

    def after_fork_in_child(self) -> None:
        self._has_lost_threads = self._has_threads
        self._lock = threading.RLock()


_process = _Process()
atexit.register(_process.end_all)
os.register_at_fork(
    before=_process.before_fork,
    after_in_parent=_process.after_fork_in_parent,
    after_in_child=_process.after_fork_in_child,
)


def _tell(text: str) -> None:
    if not text.startswith("warning: "):
        logging.getLogger("census").info(text)
        return
    # The warning is laid at the door of the first caller outside this package.
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(text.removeprefix("warning: "), InputWarning, stacklevel=level)


def batches(
    action: str,
    arguments: Arguments,
    convert: Callable[[Any], Any] = lambda result: result,
    **values: Any,
) -> Generator[list[Any], None, Any]:
    """Yields lists of solutions, the first once the request is accepted, and returns the result."""
    task = _process.start(action, arguments, values)
    show = arguments.progress
    if show and not callable(show):
        show = Bar()
    has_ended = False
    poller = select.poll()
    poller.register(task, select.POLLIN)
    try:
        while not has_ended:
            # A signal that reaches another thread does not end the wait, so the wait is short.
            poller.poll(100)
            has_started, has_ended, messages, progress, solutions = task.news()
            for message in messages:
                _tell(message)
            if progress and show:
                show(*progress)
            elif isinstance(show, Bar):
                show.wait()
            if solutions or (has_started and not has_ended):
                yield solutions
        status, message, partial, result = task.outcome()
    finally:
        _process.end(task)
        if isinstance(show, Bar):
            show.erase()
    if status == 0:
        return convert(result)
    error = error_of(status, message)
    if isinstance(error, Stopped):
        error.partial = partial
        error.result = None if result is None else convert(result)
    raise error


def perform(
    action: str,
    arguments: Arguments,
    convert: Callable[[Any], Any] = lambda result: result,
    **values: Any,
) -> Any:
    """The result of work that has no solutions to hand over."""
    work = batches(action, arguments, convert, **values)
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value
    finally:
        work.close()
