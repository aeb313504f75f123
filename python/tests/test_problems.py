import itertools
import random
from collections import Counter

import numpy as np
import pytest
from conftest import needs_minizinc

import census

AWKWARD_ITEMS = [
    1,
    "1",
    "a b",
    "ab",
    "|",
    "x:y",
    "",
    (0, 1),
    frozenset([2]),
    None,
    "é",
    "2|z",
    "~3",
]


def is_cover(chosen, times, secondary):
    counts = Counter(item for option in chosen for item in option)
    for item in secondary:
        colours = [option[item] for option in chosen if item in option]
        if len(colours) > 1 and (None in colours or len(set(colours)) > 1):
            return False
    return all(counts[item] in allowed for item, allowed in times.items())


@pytest.mark.filterwarnings("ignore:no option covers")
@pytest.mark.parametrize("seed", range(60))
def test_exact_cover_agrees_with_brute_force(seed):
    chance = random.Random(seed)
    items = chance.sample(AWKWARD_ITEMS, 6)
    primary, secondary = items[:4], items[4:]
    times = {item: chance.choice([range(1, 2)] * 3 + [range(2), range(1, 3)]) for item in primary}
    options = [
        dict.fromkeys(chance.sample(primary, chance.randint(1, 2)))
        | {
            item: chance.choice([None, "red", (1, 2)])
            for item in secondary
            if chance.random() < 0.3
        }
        for _ in range(10)
    ]
    subsets = (chosen for size in range(11) for chosen in itertools.combinations(options, size))
    covers = [tuple(map(id, chosen)) for chosen in subsets if is_cover(chosen, times, secondary)]

    problem = census.exact_cover(options, items=times, secondary=secondary)
    assert problem.count(threads=1 + seed % 3) == problem.count(method="dp") == len(covers)
    assert sorted(tuple(map(id, chosen)) for chosen in problem.solutions()) == sorted(covers)
    assert all(tuple(map(id, chosen)) in covers for chosen in problem.sample(seed=seed))


@pytest.mark.parametrize("seed", range(10))
def test_a_dictionary_names_the_options_of_an_exact_cover(seed):
    chance = random.Random(seed)
    options = {f"tile {i}": chance.sample(range(4), chance.randint(1, 2)) for i in range(8)}
    options["all"] = range(4)
    subsets = (names for size in range(5) for names in itertools.combinations(options, size))
    covers = [
        names
        for names in subsets
        if sorted(item for name in names for item in options[name]) == [0, 1, 2, 3]
    ]
    problem = census.exact_cover(options)
    assert problem.count() == len(covers)
    assert sorted(problem.solutions()) == sorted(covers)
    assert problem.solve() in covers
    assert problem.sample(seed=seed)[0] in covers


def test_exact_cover_finds_its_items_and_checks_them():
    problem = census.exact_cover(iter([{"a", "b"}, iter("c"), "a", ("b", "c")]))
    assert problem.solve() == ({"a", "b"}, ("c",))
    assert list(census.solutions(problem)) == [(1, 2), (3, 4)]
    assert problem.verify(claimed=2).independent > 1
    with pytest.warns(census.InputWarning, match="no option covers the primary item 'b'"):
        assert census.exact_cover(["a"], items="ab").count() == 0
    for idle in ([], "x"):
        with pytest.raises(census.InputError, match="no primary item"):
            census.exact_cover([idle, "a"], secondary="x")
    with pytest.raises(census.InputError, match="its words or its letters"):
        census.exact_cover(["a b", "c"])
    with pytest.raises(census.InputError, match="secondary lists items"):
        census.exact_cover(["ax"], secondary={"x": 2})
    for options, extra, message in [
        ([], {}, "at least one primary"),
        ([[[1]]], {}, "hashable"),
        ([1], {}, "hashable"),
        (["aa"], {}, "twice"),
        (["ab"], {"items": "a"}, "not among the items"),
        ([{"a": "red"}], {}, "with a colour"),
        (["a"], {"items": "a", "secondary": "a"}, "both primary and secondary"),
    ]:
        with pytest.raises(census.InputError, match=message):
            census.exact_cover(options, **extra)


def test_a_model_in_flatzinc_needs_no_minizinc():
    text = """var 1..3: x :: output_var; var 1..3: y :: output_var;
        constraint int_lt(x, y); solve satisfy;"""
    assert sorted(census.model(text).solutions()) == [(1, 2), (1, 3), (2, 3)]


@needs_minizinc
def test_a_model_takes_python_data():
    problem = census.model("""
        bool: wanted; set of int: values; set of int: places; array[places, 1..2] of int: ends;
        array[places] of var values: x;
        constraint wanted -> forall(i in places)(ends[i, 1] <= x[i] /\\ x[i] <= ends[i, 2]);""")
    data = {"values": {-1, 2, 5}, "places": range(1, 3), "ends": np.array([[-1, 2], [0, 9]])}
    assert problem.count(data={"wanted": True, **data}) == 4
    assert problem.count(data={"wanted": False, **data}) == 9
    with pytest.raises(census.InputError, match="wanted"):
        problem.count(data=data)
    with pytest.raises(census.InputError, match="same length"):
        problem.count(data={"ends": [[1], [1, 2]]})
    with pytest.raises(census.InputError, match="already set file"):
        problem.count(file="other.mzn")
