"""Problems that are made from Python data, with no file."""

from __future__ import annotations

import re
from collections.abc import Generator, Hashable, Iterable, Mapping
from typing import Any

from . import _verbs
from ._arguments import Subject, Text, whole_number
from ._errors import InputError
from ._results import Report, Result, Solution, solution_of
from ._table import Table


class Problem(Subject):
    """A family with some options set. Its methods are the functions of the same names."""

    def count(self, **options: Any) -> Any:
        return _verbs.count(self, **options)

    def run(self, **options: Any) -> Result:
        return _verbs.run(self, **options)

    def solve(self, **options: Any) -> Any:
        return _verbs.solve(self, **options)

    def solutions(self, **options: Any) -> Generator[tuple[Any, ...], None, None]:
        return _verbs.solutions(self, **options)

    def sample(self, **options: Any) -> list[tuple[Any, ...]]:
        return _verbs.sample(self, **options)

    def estimate(self, **options: Any) -> Result:
        return _verbs.estimate(self, **options)

    def table(self, **options: Any) -> Table:
        return _verbs.table(self, **options)

    def verify(self, **options: Any) -> Report:
        return _verbs.verify(self, **options)

    def guess(self, **options: Any) -> Result:
        return _verbs.guess(self, **options)


def model(text: str, **options: Any) -> Problem:
    """A constraint model, from its text in MiniZinc or FlatZinc.

    Options of the family ``model``, such as ``data={"n": 8}``, can be given here or to each call.
    """
    if not isinstance(text, str):
        raise InputError('model needs the text of a model; for a file, use the family "model"')
    return Problem("model", {"file": Text("model", text), **options})


class ExactCover(Problem):
    """An exact cover. In its methods, a solution is a tuple of options, or of their names."""

    def __init__(self, dlx: str, options: list[Any]) -> None:
        super().__init__("cover", {"file": Text("exact_cover", dlx)})
        self._by_number = [None, *options]

    def _chosen(self, numbers: tuple[int, ...]) -> tuple[Any, ...]:
        return tuple(map(self._by_number.__getitem__, numbers))

    def solve(self, **options: Any) -> Any:
        found = super().solve(**options)
        if not isinstance(found, Solution):
            return found
        return solution_of(self._chosen(found), found.picture, found.quantities)

    def solutions(self, **options: Any) -> Generator[tuple[Any, ...], None, None]:
        return (self._chosen(numbers) for numbers in super().solutions(**options))

    def sample(self, **options: Any) -> list[tuple[Any, ...]]:
        return [self._chosen(numbers) for numbers in super().sample(**options)]


class _Names(dict[Hashable, str]):
    """A word of the DLX format for each value, as like it as can be."""

    def __init__(self) -> None:
        super().__init__()
        self._taken: set[str] = set()

    def __missing__(self, value: Hashable) -> str:
        name = re.sub(r"[^!-~]|[|:~]", "", str(value))[:24]
        # The order of a set's members may change from run to run, and a checkpoint must not.
        if not name or name in self._taken or not isinstance(value, (str, int, tuple)):
            name = f"~{len(self)}"
        self._taken.add(name)
        self[value] = name
        return name


def _multiplicity(times: Any) -> str:
    if not isinstance(times, range):
        return f"{whole_number('a multiplicity', times)}|"
    if not times or times.step != 1:
        raise InputError(
            f"a multiplicity needs a range in steps of 1 that is not empty, not {times!r}"
        )
    return f"{times[0]}:{times[-1]}|"


def exact_cover(
    options: Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]],
    *,
    items: Iterable[Hashable] | None = None,
    secondary: Iterable[Hashable] = (),
) -> ExactCover:
    """The ways to choose options so that each primary item is in exactly one.

    ``options`` can map a name to each option, and a solution is then a tuple of names. Every
    option needs a primary item.

    The primary ``items`` are by default all that occur, less the ``secondary`` ones, which may be
    in at most one. ``items`` can map each item to how often it must occur, as a number or a range.
    An option can map its items to colours, or to None; options may share a secondary item if they
    give it the same colour.
    """
    if hasattr(options, "columns"):
        raise InputError("exact_cover needs a list or a dictionary of options, not a data frame")
    if isinstance(secondary, Mapping) and any(each is not None for each in secondary.values()):
        raise InputError("secondary lists items; colours go in the options, and counts in items")
    try:
        listed = options.values() if isinstance(options, Mapping) else options
        given = [_option(each) for each in listed]
        dlx = _dlx(given, items, dict.fromkeys(_in_order(secondary)))
        return ExactCover(dlx, list(options) if isinstance(options, Mapping) else given)
    except TypeError as error:
        raise InputError(f"exact_cover needs lists of hashable items: {error}") from None


def _option(items: Iterable[Hashable]) -> Iterable[Hashable]:
    if isinstance(items, str) and re.search(r"[\s,]", items):
        raise InputError(f"the option {items!r} could be its words or its letters; give a list")
    is_kept = isinstance(items, (Mapping, list, tuple, set, frozenset, str))
    return items if is_kept else tuple(items)


def _in_order(items: Iterable[Hashable]) -> Iterable[Hashable]:
    return sorted(items, key=repr) if isinstance(items, (set, frozenset)) else items


def _dlx(
    options: list[Any], items: Iterable[Hashable] | None, secondary: dict[Hashable, None]
) -> str:
    if items is None:
        items = [item for option in options for item in _in_order(option) if item not in secondary]
    primary = dict.fromkeys(_in_order(items))
    if not primary:
        raise InputError("exact_cover needs at least one primary item")
    if both := [item for item in secondary if item in primary]:
        raise InputError(f"the item {both[0]!r} is both primary and secondary")
    names, colours = _Names(), _Names()
    times = items if isinstance(items, Mapping) else {}
    heading = [(_multiplicity(times[item]) if times else "") + names[item] for item in primary]
    lines = [
        " ".join([*heading, *(["|"] if secondary else []), *(names[item] for item in secondary)])
    ]
    for option in options:
        words = {}
        for item in _in_order(option):
            colour = option[item] if isinstance(option, Mapping) else None
            if item not in names or item in words or (colour is not None and item in primary):
                fault = (
                    "twice"
                    if item in words
                    else "with a colour, but it is primary"
                    if item in names
                    else "which is not among the items"
                )
                raise InputError(f"the option {option!r} has {item!r}, {fault}")
            words[item] = names[item] + ("" if colour is None else ":" + colours[colour])
        if not any(item in primary for item in words):
            raise InputError(
                f"the option {option!r} has no primary item, so it could be never chosen or freely "
                "chosen; leave it out, or give it an item of its own that occurs range(2) times"
            )
        lines.append(" ".join(words.values()))
    return "\n".join(lines)
