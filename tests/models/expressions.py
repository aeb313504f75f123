"""Random MiniZinc expressions, each with a Python function that gives its value.

A function takes the values of the model's cells. None is an undefined integer, which makes the
nearest Boolean expression false, and it is also an absent optional value.
"""

import operator
from collections import namedtuple

Expression = namedtuple("Expression", "text value")

COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
CONNECTIVES = {
    "/\\": lambda a, b: a and b,
    "\\/": lambda a, b: a or b,
    "->": lambda a, b: not a or b,
    "<->": operator.eq,
    "xor": operator.ne,
}


def quotient(a, b):
    return None if b == 0 else int(a / b)


def remainder(a, b):
    return None if b == 0 else a - b * int(a / b)


ARITHMETIC = {
    "({} + {})": operator.add,
    "({} - {})": operator.sub,
    "({} * {})": operator.mul,
    "max({} + 0, {})": max,
    "min({} + 0, {})": min,
    "abs({} - {})": lambda a, b: abs(a - b),
    "({} div {})": quotient,
    "({} mod {})": remainder,
}


def applied(pattern, function, parts, undefined=None):
    def value(cells):
        values = [part.value(cells) for part in parts]
        return undefined if None in values else function(*values)

    return Expression(pattern.format(*(part.text for part in parts)), value)


def constant(number):
    return Expression(f"({number})" if number < 0 else str(number), lambda _: number)


def slots(count):
    return "[" + ", ".join(["{}"] * count) + "]"


class Expressions:
    """Draws expressions in what has been declared so far."""

    def __init__(self, random):
        self.random = random
        self.known = {"int": [], "bool": [], "set": [], "opt int": [], "opt bool": []}

    def some(self, kind, otherwise):
        return self.random.choice(self.known[kind]) if self.known[kind] else otherwise

    def number(self):
        """An integer variable, or a Boolean that is used as one."""
        return applied("{}", int, [self.random.choice(self.known["int"] + self.known["bool"])])

    def numbers(self):
        """They are integers by their type too, so that they can share an array."""
        count = self.random.randint(2, 3)
        return [applied("({} + 0)", int, [self.number()]) for _ in range(count)]

    def integer(self, depth):
        random = self.random
        if depth == 0:
            return constant(random.randint(-1, 3)) if random.random() < 0.2 else self.number()
        form = random.randrange(8)
        if form == 0:
            return applied("bool2int({})", int, [self.boolean(depth - 1)])
        if form == 1:
            parts = self.numbers()
            return applied(f"sum({slots(len(parts))})", lambda *each: sum(each), parts)
        if form == 2:
            parts = self.numbers()
            return applied(
                slots(len(parts)) + "[{}]",
                lambda *each: each[each[-1] - 1] if 0 < each[-1] < len(each) else None,
                [*parts, applied("{} + 1", lambda a: a + 1, [self.number()])],
            )
        if form == 3:
            return applied(
                "if {} then {} else {} endif",
                lambda condition, a, b: a if condition else b,
                [self.boolean(depth - 1), *self.numbers()[:2]],
            )
        if form == 4 and self.known["set"]:
            return applied("card({})", len, [self.some("set", None)])
        if form == 4 and self.known["opt int"]:
            given = self.some("opt int", None)
            return Expression(
                f"({given.text} default 1)",
                lambda cells: 1 if given.value(cells) is None else given.value(cells),
            )
        pattern, function = random.choice(list(ARITHMETIC.items()))
        # MiniZinc stops at a partial function of constants, so the divisor is a variable.
        last = self.number() if function in (quotient, remainder) else self.integer(0)
        return applied(pattern, function, [self.integer(depth - 1), last])

    def comparison(self, depth):
        sign, function = self.random.choice(list(COMPARISONS.items()))
        sides = [self.integer(depth), self.integer(self.random.randint(0, depth))]
        return applied(f"({{}} {sign} {{}})", function, sides, False)

    def boolean(self, depth):
        random = self.random
        form = random.randrange(9)
        optional = self.known["opt int"] + self.known["opt bool"]
        if form == 0 and self.known["bool"] and random.random() < 0.7:
            return self.some("bool", None)
        if form in (1, 2) and self.known["set"]:
            first, second = self.some("set", None), self.some("set", None)
            if form == 1:
                return applied("(({} + 0) in {})", lambda a, b: a in b, [self.number(), first])
            return applied("({} subset {})", frozenset.issubset, [first, second])
        if form == 3 and optional:
            given = random.choice(optional)
            return Expression(f"occurs({given.text})", lambda cells: given.value(cells) is not None)
        if form == 4 and self.known["opt int"]:
            given, wanted = self.some("opt int", None), random.randint(0, 2)
            return Expression(
                f"({given.text} = {wanted})", lambda cells: given.value(cells) == wanted
            )
        if form == 0 and random.random() < 0.5:
            return self.global_constraint()
        if depth == 0 or form < 5:
            return self.comparison(depth)
        if form == 5:
            return applied("(not {})", operator.not_, [self.boolean(depth - 1)])
        sign, function = random.choice(list(CONNECTIVES.items()))
        sides = [self.boolean(depth - 1), self.boolean(depth - 1)]
        return applied(f"({{}} {sign} {{}})", function, sides)

    def global_constraint(self):
        parts = self.numbers()
        pattern, function = self.random.choice(
            [
                ("all_different(%s)", lambda *each: len(set(each)) == len(each)),
                ("increasing(%s)", lambda *each: list(each) == sorted(each)),
                ("(count(%s, 1) <= 1)", lambda *each: each.count(1) <= 1),
            ]
        )
        return applied(pattern % slots(len(parts)), function, parts)

    def constraint(self):
        random = self.random
        form = random.randrange(10)
        if form < 2:  # A chain, as MiniZinc likes to compress.
            links = [self.number() for _ in range(random.randint(3, 4))]
            link = random.choice(["{{{}}} - {{{}}} <= 0", "{{{}}} <= {{{}}}"])
            pattern = " /\\ ".join(link.format(i, i + 1) for i in range(len(links) - 1))
            return applied(pattern, lambda *each: list(each) == sorted(each), links)
        if form == 2:  # A variable of a let must not multiply the count.
            return applied(
                "let {{ var 0..3: slack; }} in {} + slack <= {} + 2",
                lambda a, b: a <= b + 2,
                [self.number(), self.number()],
            )
        if form == 3:
            return self.global_constraint()
        if form == 5:  # The domain of a variable of a let holds, even if nothing else needs it.
            return applied(
                "let {{ var 0..2: total = {} + {}; }} in total + {} >= 0",
                lambda a, b, c: 0 <= a + b <= 2 and a + b + c >= 0,
                [self.number(), self.number(), self.number()],
            )
        if form == 4:
            return applied("symmetry_breaking_constraint({})", bool, [self.boolean(1)])
        return self.boolean(random.randint(1, 2))
