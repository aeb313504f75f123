"""A progress bar, in a terminal or in a notebook."""

from __future__ import annotations

import html
import sys
import time
from typing import Any

_WIDTH = 20


class Bar:
    def __init__(self) -> None:
        ipython = sys.modules.get("IPython")
        self._in_notebook = hasattr(ipython and ipython.get_ipython(), "kernel")
        self._display: Any = None
        self._is_drawn = False
        self._start = self._drawn_at = time.monotonic()
        self._has_report = False

    def __call__(self, share: float | None, text: str) -> None:
        if not self._has_report:
            self._has_report, self._drawn_at = True, 0.0
        self._draw(share, text)

    def wait(self) -> None:
        """Shows that the job is alive, until the library has something to say of it."""
        if not self._has_report:
            self._draw(None, f"working for {time.monotonic() - self._start:.1f} s")

    def _draw(self, share: float | None, text: str) -> None:
        if time.monotonic() < self._drawn_at + 0.2:
            return
        self._drawn_at = time.monotonic()
        self._is_drawn = True
        if self._in_notebook:
            value = "" if share is None else f' value="{share:.3f}"'
            self._show(f"<progress{value}></progress> {html.escape(text)}")
        else:
            bar = "" if share is None else f"[{'#' * int(share * _WIDTH):<{_WIDTH}}] "
            print(f"\r{bar + text:<79.79}", end="", file=sys.stderr, flush=True)

    def erase(self) -> None:
        if self._is_drawn and self._in_notebook:
            self._show("")
        elif self._is_drawn:
            print(f"\r{'':79}\r", end="", file=sys.stderr, flush=True)
        self._is_drawn = False

    def _show(self, markup: str) -> None:
        if self._display is None:
            display = sys.modules["IPython.display"].display
            self._display = display({"text/html": markup}, raw=True, display_id=True)
        else:
            self._display.update({"text/html": markup}, raw=True)
