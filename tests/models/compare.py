"""Counts random MiniZinc models with census and by brute force, using the minizinc on the PATH."""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from jobs import Job
from models import Model

# An old MiniZinc makes another problem of some models, and census must then refuse them.
UNTRANSLATABLE = "refused for a fault of MiniZinc"


def minizinc_version():
    text = subprocess.run(["minizinc", "--version"], capture_output=True, text=True, check=True)
    return tuple(map(int, re.search(r"version (\d+)\.(\d+)\.(\d+)", text.stdout).groups()))


def fault_in(job, options):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in job.files.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_text(text)

        def run(verb, *more):
            command = [options.census, verb, "model", *job.arguments, "--threads", "1", *more]
            return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)

        found = run("count")
        if options.version < (2, 8, 5) and "its own negation" in found.stderr:
            return UNTRANSLATABLE
        if job.answer is None:
            is_refused = found.returncode == 2 and "is undefined for some" in found.stderr
            return None if is_refused else f"expected a refusal\n{found.stdout}{found.stderr}"
        if found.returncode != 0:
            return f"refused\n{found.stderr}"
        if found.stdout != job.answer:
            return f"wrong: {found.stdout.split()} for {job.answer.split()}"
        if options.recount:
            found = run("count", "--method", "recount")
            options.recounted += found.returncode == 0
            if found.stdout != job.answer and "recount cannot count this" not in found.stderr:
                return f"recount: {found.stdout.split()} for {job.answer.split()}\n{found.stderr}"
        if options.solver:
            found = run("count", "--method", "solver")
            # Some versions of MiniZinc fail to print some optional variables.
            if found.stdout != job.answer and "census: minizinc: " not in found.stderr:
                return f"solver: {found.stdout.split()} for {job.answer.split()}\n{found.stderr}"
        if options.verify and "--by" not in job.arguments:
            claim = ["--claimed", job.answer.strip(), "--method", "search", "--effort", "0"]
            found = run("verify", *claim)
            return None if found.returncode == 0 else f"unconfirmed\n{found.stdout}{found.stderr}"
    return None


def outcomes_of(models, options):
    """Tallies the models, and prints the smallest jobs that fail."""
    job = Job(models)
    fault = fault_in(job, options)
    if fault is None:
        return Counter(agree=len(models))
    if len(models) > 1:
        apart = sum((outcomes_of([each], options) for each in models), Counter())
        if apart["agree"] < len(models):
            return apart
    if fault == UNTRANSLATABLE:
        return Counter({fault: len(models)})
    files = "".join(f"--- {name}\n{text}" for name, text in job.files.items())
    print(f"seed {models[0].seed}: {fault}\n{files}--- {job.arguments}\n", flush=True)
    return Counter(fail=len(models))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("census", help="the program")
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int, help="the number of models")
    parser.add_argument("--together", type=int, default=1, help="models to put in one file")
    parser.add_argument("--verify", action="store_true", help="also have census check its reading")
    parser.add_argument("--recount", action="store_true", help="also count by that method")
    parser.add_argument("--solver", action="store_true", help="and by that one")
    options = parser.parse_args()

    options.recounted = 0
    options.version = minizinc_version()
    tally, waiting = Counter(agree=0, fail=0), []
    for seed in range(options.first, options.first + options.count):
        model = Model(seed, options.version)
        # A count of 0 would hide the faults of the models beside it.
        if model.solutions:
            waiting.append(model)
        else:
            tally.update(outcomes_of([model], options))
        if len(waiting) == options.together:
            tally.update(outcomes_of(waiting, options))
            waiting = []
    if waiting:
        tally.update(outcomes_of(waiting, options))
    counts = ", ".join(f"{count} {outcome}" for outcome, count in tally.items())
    print(f"MiniZinc {'.'.join(map(str, options.version))}: {counts}")
    if options.recount:
        print(f"recount took {options.recounted} files")
    return 1 if tally["fail"] else 0


if __name__ == "__main__":
    sys.exit(main())
