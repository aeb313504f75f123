"""A random MiniZinc model as text, with its solutions by a brute force that sees no FlatZinc."""

import itertools
import math
from collections import namedtuple
from random import Random

from expressions import Expression, Expressions, applied

MOST_ASSIGNMENTS = 1500

Kind = namedtuple("Kind", "text use values spell")

COLOURS = ["Red", "Green", "Blue"]
SUBSETS = [frozenset(each) for each in ([], [1], [2], [1, 2])]


def spelled_set(members):
    return "{" + ", ".join(map(str, sorted(members))) + "}"


def optional(spell):
    return lambda value: "<>" if value is None else spell(value)


def spelled_bool(value):
    return str(value).lower()


KINDS = [
    Kind("var bool", "bool", [False, True], spelled_bool),
    Kind("var bool", "bool", [False, True], spelled_bool),
    Kind("var 0..1", "int", [0, 1], str),
    Kind("var 1..3", "int", [1, 2, 3], str),
    Kind("var -1..1", "int", [-1, 0, 1], str),
    Kind("var {0, 3}", "int", [0, 3], str),
    Kind("var Colour", "enum", [1, 2, 3], lambda value: COLOURS[value - 1]),
    Kind("var set of 1..2", "set", SUBSETS, spelled_set),
    Kind("var set of Side", "enum set", SUBSETS, None),
    Kind("var opt 0..1", "opt int", [None, 0, 1], optional(str)),
    Kind("var opt 1..2", "opt int", [None, 1, 2], optional(str)),
    Kind("var opt bool", "opt bool", [None, False, True], optional(spelled_bool)),
    Kind("var opt Side", "opt enum", [None, 1, 2], None),
]
INDEX_SETS = {
    "1..1": ["1"],
    "3..3": ["3"],
    "1..2": ["1", "2"],
    "-1..0": ["-1", "0"],
    "Side": ["Left", "Right"],
    "Green..Blue": ["Green", "Blue"],
    "1..3": ["1", "2", "3"],
}


class Model:
    """Its `items` and `data` use the enums Colour and Side, and no name of another seed's model."""

    def __init__(self, seed, version):
        self.random = random = Random(seed)
        self.seed = seed
        self.version = version
        self.draw = Expressions(random)
        self.domains = []
        self.conditions = []
        self.scalars = []
        self.names = []
        self.items = []
        self.data = []
        forms = [self.plain, self.array, self.array, self.defined, self.givens, self.chosen]
        if version >= (2, 7):
            forms.append(self.compound)
        self.plain(self.new_name(), [kind for kind in KINDS if kind.use in ("int", "bool")])
        for _ in range(random.randint(1, 4)):
            random.choice(forms)(self.new_name())
        self.solutions = [
            cells
            for cells in itertools.product(*self.domains)
            if all(holds(cells) for holds in self.conditions)
        ]
        for _ in range(random.randint(0, 4)):
            condition = self.draw.constraint()
            left = list(filter(condition.value, self.solutions))
            if left or random.random() < 0.1:  # A model with no solution shows little.
                self.items.append(f"constraint {condition.text};")
                self.solutions = left

    def fresh(self, start):
        return f"{start}{self.seed}_{len(self.items)}"

    def new_name(self):
        name = self.fresh("x")
        return self.random.choice([name] * 6 + [f"'my {name}'", f"let_{name}"])

    def room(self):
        return MOST_ASSIGNMENTS // math.prod(map(len, self.domains))

    def kind(self, cells=1, among=KINDS):
        fitting = [kind for kind in among if len(kind.values) ** cells <= self.room()]
        return self.random.choice(fitting) if fitting else None

    def cell(self, text, kind, values=None):
        number = len(self.domains)
        self.domains.append(values or kind.values)
        found = Expression(text, lambda cells: cells[number])
        self.offer(found, kind.use)
        return found

    def offer(self, found, use):
        self.scalars.append(found)
        known = self.draw.known
        if use == "enum":
            known["int"].append(applied("({} + 0)", int, [found]))
        elif use == "enum set":
            known["bool"].append(applied("(Left in {})", lambda members: 1 in members, [found]))
        elif use == "opt enum":
            known["bool"].append(
                Expression(f"({found.text} = Right)", lambda cells: found.value(cells) == 2)
            )
        else:
            known[use].append(found)

    def declare(self, type_text, name, definition=None, may_be_data=False):
        random = self.random
        mark = random.choice([""] * 12 + [" ::add_to_output", " ::no_output", " ::output"])
        # One add_to_output hides all else in a file, so some runs of seeds have none.
        mark = "" if "add" in mark and self.seed // 40 % 2 == 0 else mark
        self.names.append(name)
        start = f"{type_text}: {name}{mark}"
        place = random.randrange(5)
        if definition is None:
            self.items.append(f"{start};")
        elif place == 0 and may_be_data:
            self.items.append(f"{start};")
            self.data.append(f"{name} = {definition};")
        elif place == 1 and type_text != "any":
            self.items += [f"{start};", f"{name} = {definition};"]
        else:
            self.items.append(f"{start} = {definition};")

    def shape(self):
        random = self.random
        sets = [random.choice(list(INDEX_SETS)) for _ in range(random.randint(1, 4))]
        while math.prod(len(INDEX_SETS[each]) for each in sets) > 4:
            sets[random.randrange(len(sets))] = random.choice(["1..1", "3..3"])
        return sets, [", ".join(each) for each in itertools.product(*map(INDEX_SETS.get, sets))]

    def plain(self, name, among=KINDS):
        if kind := self.kind(1, among):
            self.declare(kind.text, name)
            self.cell(name, kind)

    def array(self, name):
        sets, indices = self.shape() if self.random.random() < 0.95 else (["1..0"], [])
        if kind := self.kind(len(indices)):
            self.declare(f"array[{', '.join(sets)}] of {kind.text}", name)
            for index in indices:
                self.cell(f"{name}[{index}]", kind)

    def defined(self, name):
        """A function of the others, which may have a domain that rules some of them out."""
        form = self.random.randrange(6)
        if form == 0:
            value = self.draw.boolean(1)
            self.declare("var bool", name, value.text)
            self.offer(Expression(name, value.value), "bool")
            return
        parts = [self.draw.number(), self.draw.integer(self.random.randint(0, 2))]
        value = applied("({} - {})", int.__sub__, parts)
        if self.random.random() < 0.1:  # Its decomposition does not show that it is a function.
            value = applied(
                "nvalue([{}, {}])", lambda *each: len(set(each)), self.draw.numbers()[:2]
            )
        allowed = range(3) if form == 1 else range(-(10**9), 10**9)
        self.conditions.append(applied("{}", allowed.__contains__, [value], False).value)
        if form == 2:
            self.declare("array[1..2] of var int", name, f"[{value.text}, 1]")
            name += "[1]"
        elif form == 3:
            self.declare(
                "var int", name, f"let {{ var int: t = {value.text}; int: k = 0 }} in t + k"
            )
        else:
            self.declare({1: "var 0..2", 4: "any", 5: "var int"}[form], name, value.text)
        self.offer(Expression(name, value.value), "int")

    def givens(self, name):
        """An array in which `_` leaves some items free."""
        random = self.random
        sets, indices = self.shape()
        kind = self.kind(
            len(indices), [kind for kind in KINDS if kind.use in ("int", "bool", "enum")]
        )
        if kind is None or len(indices) < 2:
            return
        given = [random.choice(kind.values) if random.random() < 0.3 else None for _ in indices]
        given[random.randrange(len(given))] = random.choice(kind.values)
        listed = ", ".join("_" if each is None else kind.spell(each) for each in given)
        if kind.use == "int" and random.random() < 0.5:
            codes = [9 if each is None else each for each in given]
            listed = f"if g = 9 then _ else g endif | g in {codes}"
        shaped = f"array{len(sets)}d({', '.join(sets)}, [{listed}])"
        is_list = sets in (["1..2"], ["1..3"]) and random.random() < 0.5
        type_text = f"array[{', '.join(sets)}] of {kind.text}"
        self.declare(type_text, name, f"[{listed}]" if is_list else shaped, "|" not in listed)
        for index, each in zip(indices, given):
            self.cell(f"{name}[{index}]", kind, None if each is None else [each])

    def chosen(self, name):
        """A definition in which a `let` leaves a choice, or makes one that a constraint settles."""
        if self.room() < 3:
            return
        bound = self.draw.number()
        sign, holds = self.random.choice([("<=", int.__le__), ("=", int.__eq__)])
        choice = "let {{ var 0..2: t; constraint t {} {} }} in t"
        if self.random.random() < 0.5:
            function = self.fresh("pick")
            body = choice.format(sign, "a")
            self.items.append(f"function var int: {function}(var int: a) = {body};")
            self.declare("var int", name, f"{function}({bound.text})")
        else:
            self.declare("var int", name, choice.format(sign, f"{bound.text} + 0"))
        own = self.cell(name, Kind("", "int", [0, 1, 2], str))
        self.conditions.append(
            lambda cells: (
                bound.value(cells) is not None and holds(own.value(cells), bound.value(cells))
            )
        )

    def compound(self, _):
        random = self.random
        name = self.fresh("x")  # MiniZinc crashes on a tuple or a record with a name in quotes.
        forms = [
            ("tuple({0}, {0})", [".1", ".2"]),
            ("record({0}: b, {0}: a)", [".a", ".b"]),
            ("array[Side] of tuple({0})", ["[Left].1", "[Right].1"]),
            ("record(array[0..1] of {0}: a, {0}: b)", [".a[0]", ".a[1]", ".b"]),
            ("tuple({0}, record({0}: a))", [".1", ".2.a"]),
            ("array[1..2] of record(array[1..1, 2..2] of {0}: a)", ["[1].a[1, 2]", "[2].a[1, 2]"]),
        ]
        if self.version >= (2, 9):
            forms.append(("array[1..2] of array[3..3] of {0}", ["[1][3]", "[2][3]"]))
        pattern, paths = random.choice(forms)
        kind = self.kind(len(paths))
        if kind is None:
            return
        type_text = pattern.format(kind.text)
        if random.random() < 0.3:
            synonym = self.fresh("Type")
            self.items.append(f"type {synonym} = {type_text};")
            type_text = synonym
        self.declare(type_text, name)
        for path in paths:
            self.cell(name + path, kind)
