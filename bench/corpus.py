"""Counts each MiniZinc model in a folder with census and with Gecode, and compares the two.

Both times are CPU seconds on one thread, without MiniZinc's. Models that minimise or maximise,
and those that Gecode cannot count within the limit, are left out.
"""

import argparse
import json
import math
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

# Below this, a ratio says more about starting a program than about counting.
WORTH_TIMING = 0.3


@dataclass
class Run:
    output: str | None  # None if it failed, or ran out of time.
    seconds: float
    remark: str = ""


def run(command: list[str], limit: float) -> Run:
    before = os.times()
    done = subprocess.run(
        ["timeout", str(limit), *command], capture_output=True, errors="replace", check=False
    )
    after = os.times()
    seconds = sum(after[2:4]) - sum(before[2:4])
    if done.returncode == 124:
        return Run(None, max(seconds, limit), "out of time")
    output = done.stdout.strip() if done.returncode == 0 else None
    return Run(output, seconds, done.stderr.strip().rpartition("census: ")[2][:200])


def by_gecode(model: Path, counter: Path, limit: float) -> Run:
    with tempfile.NamedTemporaryFile("r", suffix=".fzn", errors="replace") as flat:
        flags = ["--solver", "gecode", "--compile", "--output-mode", "dzn", "--no-output-ozn"]
        flattening = run(["minizinc", *flags, str(model), "--fzn", flat.name], limit)
        if flattening.output is None:
            # Gecode's library of global constraints can be older than MiniZinc.
            flags += ["-G", "std"]
            flattening = run(["minizinc", *flags, str(model), "--fzn", flat.name], limit)
        if flattening.output is None or not re.search(r"satisfy;\s*$", flat.read()):
            return Run(None, 0)
        return run([str(counter), flat.name], limit)


def by_census(model: Path, census: Path, method: str, limit: float) -> Run:
    options = ["--file", str(model), "--method", method, "--threads", "1", "--json"]
    whole = run([str(census), "count", "model", *options], limit)
    if whole.output is None:
        return whole
    result = json.loads(whole.output)
    return Run(result["count"], result["cpu_seconds"], result["method"])


def summary(ratios: list[float]) -> str:
    ratios = sorted(ratios)
    mean = math.exp(sum(map(math.log, ratios)) / len(ratios))
    quartiles = ", ".join(f"{ratios[(len(ratios) - 1) * i // 4]:.2f}" for i in range(5))
    return (
        f"Gecode's time over ours, on the {len(ratios)} where either took over {WORTH_TIMING} s: "
        f"geometric mean {mean:.2f}; least, quartiles and greatest {quartiles}; "
        f"{sum(ratio < 0.5 for ratio in ratios)} below a half"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="+", help="models, or folders of them")
    parser.add_argument("--build", type=Path, default=Path("build/release"), help="the build")
    parser.add_argument("--limit", type=float, default=10, help="Gecode's seconds; we get twice")
    parser.add_argument("--method", default="auto", help="the method of census")
    parser.add_argument("--keep", type=Path, help="a file that keeps Gecode's runs for next time")
    options = parser.parse_args()

    kept = json.loads(options.keep.read_text()) if options.keep and options.keep.exists() else {}
    tally = dict.fromkeys(["agree", "differ", "refused", "out of time"], 0)
    ratios = []
    for path in options.paths:
        for model in sorted(path.rglob("*.mzn")) if path.is_dir() else [path]:
            if str(model) not in kept:
                counter = options.build / "bench/census_gecode_flatzinc"
                kept[str(model)] = vars(by_gecode(model, counter, options.limit))
                if options.keep:
                    options.keep.write_text(json.dumps(kept))
            theirs = Run(**kept[str(model)])
            if theirs.output is None:
                continue
            ours = by_census(model, options.build / "census", options.method, 2 * options.limit)
            verdict = "agree" if ours.output == theirs.output else "differ"
            if ours.output is None:
                verdict = "out of time" if ours.remark == "out of time" else "refused"
            tally[verdict] += 1
            if verdict != "refused" and max(ours.seconds, theirs.seconds) > WORTH_TIMING:
                ratios.append(max(theirs.seconds, 0.01) / max(ours.seconds, 0.01))
            times = f"{theirs.seconds:.2f} {ours.seconds:.2f}"
            remark = " ".join(ours.remark.split())
            fields = model.name, verdict, times, theirs.output, ours.output, remark
            print(*fields, sep="\t", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in tally.items()))
    if ratios:
        print(summary(ratios))
    return 1 if tally["differ"] else 0


if __name__ == "__main__":
    sys.exit(main())
