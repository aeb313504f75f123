"""Random models as a user would give them to census: in files, with data and with a question."""

import math
from collections import Counter
from random import Random

from expressions import applied

# Text that only looks like a declaration or a choice.
DECOYS = [
    "% var 1..9: ghost = _; let { var 1..2: z } in z",
    "/* ; var bool: ghost;\n_ */ int: size = 2;",
    'string: note = "; var 1..2: ghost; \\" \\(string_length("(;")) _ %";',
    "array[int] of float: weights = [0.5, 1.5];",
    "function int: twice(int: a) = let { int: b = a } in 2 * b;",
]
GLOBALS = {
    "all_different([": "all_different.mzn",
    "increasing([": "increasing.mzn",
    "count([": "count_fn.mzn",
    "nvalue([": "nvalue_fn.mzn",
}


class Job:
    """`files` has its text by name, and `arguments` are those of `census count model`.

    Several models may share a job. They have no variable in common, so their counts multiply.
    """

    def __init__(self, models):
        self.models = models
        self.random = Random(-models[0].seed)
        self.files = {}
        self.arguments = ["--file", "main.mzn"]
        self.answer = self.ask()
        self.write_model([item for model in models for item in model.items] + self.decoration())
        self.write_data([item for model in models for item in model.data])

    def decoration(self):
        random = self.random
        items = ["enum Colour = {Red, Green, Blue};", "enum Side = {Left, Right};"]
        items += random.sample(DECOYS, random.randint(0, 2))
        if self.models[0].names and random.random() < 0.4:
            items.append(f"output [show({random.choice(self.models[0].names)})];")
        if random.random() < 0.5:
            items.append("solve satisfy;")
        text = "".join(self.arguments + [item for model in self.models for item in model.items])
        return items + [f'include "{file}";' for call, file in GLOBALS.items() if call in text]

    def write_model(self, items):
        random = self.random
        if random.random() < 0.5:
            random.shuffle(items)
        if random.random() < 0.3:
            name = random.choice(["model.mzn", "added.mzn", "parts/rules.mzn"])
            count = random.randint(1, len(items))
            self.files[name] = "\n".join(items[:count]) + "\n"
            items[:count] = [f'include "{name}";']
        self.files["main.mzn"] = "\n".join(items) + "\n"

    def write_data(self, data):
        if data and self.random.random() < 0.5:
            self.files["data.dzn"] = "\n".join(data) + "\n"
            self.arguments += ["--data-file", "data.dzn"]
        elif data:
            self.arguments += ["--data", " ".join(data)]

    def ask(self):
        """Returns what the program should print, or None if it should refuse."""
        form = self.random.randrange(12)
        if form == 0 and all(model.scalars for model in self.models):
            return self.ask_over()
        counts = [len(model.solutions) for model in self.models]
        lines = [math.prod(counts)]
        if form == 1:
            by = applied("({} + 0)", int, [self.models[0].draw.integer(1)])
            self.arguments += ["--by", by.text]
            parts = Counter(map(by.value, self.models[0].solutions))
            if None in parts:
                return None
            lines += [f"{key} {parts[key] * math.prod(counts[1:])}" for key in sorted(parts)]
        return "".join(f"{line}\n" for line in lines)

    def ask_over(self):
        count, names = 1, []
        for model in self.models:
            over = self.random.sample(model.scalars, min(len(model.scalars), 2))
            count *= len({tuple(each.value(cells) for each in over) for cells in model.solutions})
            names += [each.text for each in over]
        self.arguments += ["--over", ",".join(names)]
        return f"{count}\n"
