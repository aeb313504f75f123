"""The exceptions."""

from __future__ import annotations

import keyword
from typing import Any


class Error(Exception):
    """Why a call has no result."""


class InputError(Error, ValueError):
    """An option or a file is wrong. The message names the cause."""


class Disagreement(Error):
    """Two methods gave different answers, or a move that was replayed is illegal."""


class ResourceError(Error):
    """Memory or disk space ran out, or reading or writing failed in another way."""


class Stopped(Error):
    """The time limit ended the job, or its result is incomplete for another reason."""

    partial: int | None = None
    """What had been counted, if the method can tell. It is not the count."""
    result: Any = None
    """The unfinished `Result`, `Table` or `Report`, if there is one."""


class InputWarning(UserWarning):
    """The input is accepted, but may not mean what was intended."""


def keyword_name(option: str) -> str:
    """The keyword argument for an option of the command line."""
    name = option.replace("-", "_")
    return name + "_" if keyword.iskeyword(name) else name


def error_of(status: int, message: str) -> Error:
    """The exception for an exit status of the command line."""
    kinds = {1: Disagreement, 2: InputError, 3: Stopped, 4: ResourceError}
    return kinds[status](message)
