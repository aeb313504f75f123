"""Each verb gives what the command line gives."""

import datetime
import json
import math
import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT, command_line

import census


def as_tuples(value):
    return tuple(map(as_tuples, value)) if isinstance(value, list) else value


def test_counts_have_any_size():
    assert census.count("pawns", n=2000, method="formula") == 6 * math.comb(2000, 3) ** 2
    assert census.solve("josephus", n=2**20000 + 5, step=2, of="survivor") == 11
    assert census.count("queens", n=np.int32(8), up_to="symmetry", threads=3) == 12


def test_run_has_the_keys_of_json():
    shown = json.loads(command_line("count card-frame --digest --by sum --json"))
    result = census.run("card-frame", digest=True, by="sum")
    assert list(result) == list(shown)
    assert (result.count, result.digest, result.params) == (160, shown["digest"], shown["params"])
    assert result.by == {int(key): int(count) for key, count in shown["by"].items()}
    assert census.run("josephus", n=41, step=3).survivor == 31
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("family", ["queens", "pawns", "card-frame", "josephus", "domino-chain"])
@pytest.mark.parametrize("threads", [1, 3])
def test_solutions_come_in_the_order_of_list(family, threads):
    listed = command_line(f"list {family} --format jsonl --limit 20000").splitlines()
    found = list(census.solutions(family, limit=20000, threads=threads))
    assert found == [as_tuples(json.loads(line)) for line in listed]
    assert list(census.solutions(family, limit=0)) == []


def test_a_seed_draws_what_the_command_line_draws():
    drawn = command_line("sample pawns --n 30 --samples 5 --seed 1 --format jsonl").splitlines()
    assert census.sample("pawns", n=30, samples=5, seed=1) == [
        as_tuples(json.loads(line)) for line in drawn
    ]
    assert census.sample("queens", n=3) == []


def test_solve_gives_a_solution_or_a_value():
    solution = census.solve("queens", n=6)
    assert solution == next(census.solutions("queens", n=6))
    assert f"{solution}\n" == command_line("solve queens --n 6")
    assert solution._repr_html_().startswith("<pre>")
    assert pickle.loads(pickle.dumps(solution)).picture == solution.picture
    assert census.solve("queens", n=3) is None
    assert census.solve("josephus", keep=2) == (16, 31)
    assert census.solve("jugs").quantities["moves"] == census.solve("jugs", of="moves")


def test_an_estimate_is_near_the_count():
    assert 0.5 < census.estimate("queens", n=12).count.mid / 14200 < 2


def test_every_option_of_every_family_is_a_keyword():
    families = census.families(all=True)
    assert list(families.values()) == json.loads(command_line("families --all --json"))["families"]
    assert "dudeney-354" not in census.families()
    for name, family in families.items():
        for option in family.options:
            keyword = option.name.replace("-", "_") + ("_" if option.name in ("from", "in") else "")
            if option.type != "text":
                with pytest.raises(census.InputError, match=f"{keyword} must be"):
                    census.solve(name, **{keyword: 0.5})


def test_verify_takes_numbers_formulas_lists_and_dictionaries():
    assert census.verify("pawns", claimed=18816).independent == 3
    assert census.verify("pawns", n=range(3, 6), claimed=np.array([6, 96, 600]))
    assert census.verify("card-frame", by="sum", claimed=census.count("card-frame", by="sum"))
    assert census.verify("josephus", keep=2, of="survivors", claimed=(16, 31))
    assert census.verify("pawns", claimed=1, corrected=18816).verdict == "erratum"
    assert census.verify("pawns", claimed=18816, method=["dp", "formula"]).independent == 2
    assert census.verify("queens", claimed=92, min_methods=5).verdict == "incomplete"

    report = census.verify("pawns", claimed=Fraction(1, 2))
    assert not report
    assert (report.counterexample.claimed, report.counterexample.found) == (Fraction(1, 2), 18816)
    assert "refuted" in report._repr_html_()
    assert pickle.loads(pickle.dumps(report)).verdict == "refuted"
    assert census.verify("card-frame", by="sum", claimed={18: 1}).counterexample.found[19] == 64
    assert len(census.verify_files(ROOT / "results/claims/cards.toml").claims) == 4


def test_verify_reads_a_table():
    Path("t.csv").write_text("size,4,6\n4,36,69\n")
    report = census.verify("pawns", table=Path("t.csv"), rows="n", columns="pawns", all=True)
    assert [(wrong.row, wrong.column) for wrong in report.counterexamples] == [(2, 3)]


def test_guess_takes_a_family_a_table_terms_or_a_file():
    expected = json.loads(command_line("guess pawns --n 4..30:2 --json"))
    assert census.guess("pawns", n=range(4, 31, 2)) == expected
    assert census.guess(census.table("pawns", n=range(4, 31, 2))) == expected
    assert census.guess([n * n for n in range(9)], offset=0).formula == "n^2"
    assert census.guess(terms=(2**n for n in range(1, 99))).formula == "2^n"
    census.table("pawns", n=range(3, 21)).save("b000001.txt")
    assert census.guess(bfile="b000001.txt").degree == 6
    assert census.guess([2, 3, 5, 7, 11, 13, 17]).kind == "none"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: census.count("pawn"), "did you mean 'pawns'"),
        (lambda: census.count(None), "a family is needed"),
        (lambda: census.count(3), "needs the name of a family"),
        (lambda: census.count("pawns", n=-1), "^n must be a whole number from 0"),
        (lambda: census.count("pawns", n=8.0), "n must be a whole number, not 8.0"),
        (lambda: census.count("pawns", n=True), "n must be"),
        (lambda: census.count("pawns", n=[3, 4]), "a whole number or a range"),
        (lambda: census.count("pawns", n=range(3, 5)), "a range needs census.table"),
        (lambda: census.count("pawns", thread=2), "did you mean 'threads'"),
        (lambda: census.count("pawns", threads=0), "^threads must be"),
        (lambda: census.count("pawns", time_limit="soon"), "^time_limit"),
        (lambda: census.count("pawns", up_to="x"), "^up_to for pawns"),
        (lambda: census.count("pawns", by=""), "by needs a value"),
        (lambda: census.count("pawns", digest=True), "census.run"),
        (lambda: census.count("pawns", parity="--n \udcff"), "not '--n "),
        (lambda: census.count("josephus"), "josephus has no verb count"),
        (lambda: census.count("cover", file="a\0b"), "null character"),
        (lambda: census.count("cover", file="missing"), "missing"),
        (lambda: census.count("cover", file="kings--large.dlx"), "kings--large.dlx"),
        (lambda: census.count("cover", file="no --by such"), "no --by such"),
        (lambda: census.solutions("queens", n=-1), "n must be"),
        (lambda: census.solutions("queens", checkpoint="c"), "takes no option 'checkpoint'"),
        (lambda: census.table("pawns"), r"such as n=range\(3, 9\)"),
        (lambda: census.table("pawns", n=range(5, 3, -1)), "a range that rises"),
        (lambda: census.table("pawns", for_="k"), "maps each index"),
        (lambda: census.table("josephus", n=range(9)), r"n=range\(1, 9\) works"),
        (lambda: census.verify("pawns"), "needs claimed"),
        (lambda: census.verify("pawns", claimed=18816.0), "must be a whole number"),
        (lambda: census.verify_files(), "no claim file"),
        (lambda: census.guess(), "exactly one of"),
        (lambda: census.guess([]), "at least one term"),
    ],
)
def test_bad_input_is_named_in_pythons_spelling(call, message):
    with pytest.raises(ValueError, match=message) as raised:
        call()
    assert raised.type is census.InputError


def test_other_failures_have_their_own_kinds():
    with pytest.raises(census.ResourceError, match="memory"):
        census.solve("solitaire", board="english", memory="1M")
    with pytest.raises(census.Disagreement):
        census.solve("frogs", check="1")
    with pytest.warns(census.InputWarning, match="holds for every variable") as caught:
        census.count("linear", equations="x + y = 5; x >= 0", min=1)
    assert caught[0].filename == __file__


def test_input_with_two_readings_is_refused():
    with pytest.raises(census.InputError, match="stands for the index"):
        census.table("linear", for_={"x": range(1, 3)}, equations="x + y = 5")
    with pytest.raises(census.InputError, match=r"no lower bound.*min"):
        census.count("linear", equations="x + y = 5")
    assert census.count("linear", equations="x + y = 5", min=0) == 6
    with pytest.raises(census.InputError, match="its keys or its values"):
        census.guess({n: n * n for n in range(1, 9)})
    with pytest.raises(census.InputError, match="its keys or its values"):
        census.count("card-frame", values=dict.fromkeys(range(1, 11), 2))
    with pytest.raises(census.InputError, match="no order"):
        census.verify("pawns", n=range(3, 5), claimed={96, 6})
    with pytest.raises(census.InputError, match="no order"):
        census.count("jugs", sizes={24, 13, 11, 5})


def test_keys_give_each_row_its_zeros():
    triangle = {"n": range(1, 3), "by": "pawns"}
    assert census.table("pawns", **triangle).text("oeis") == "1, 1, 0, 0, 0, 1\n"
    table = census.table("pawns", keys="0..2*n:2", **triangle)
    assert list(table) == [(1, 0, 1), (1, 2, 0), (2, 0, 1), (2, 2, 0), (2, 4, 1)]
    assert table.text("oeis") == "1, 0, 1, 0, 1\n"
    table.save("b000001.txt", offset=1, claim="triangle.toml")
    assert census.verify_files("triangle.toml")
    assert census.verify("pawns", keys="0..2*n:2", bfile="b000001.txt", **triangle)
    assert census.verify("pawns", keys="0..2*n:2", claimed=table.values, **triangle)
    assert census.guess("pawns", rows=1, cols=range(1, 13), by="pawns", keys=range(2)).period == 2
    with pytest.raises(census.InputError, match="outside"):
        census.table("pawns", keys=range(3), **triangle)


def test_a_stop_never_gives_a_number():
    limit = datetime.timedelta(milliseconds=200)
    with pytest.raises(census.Stopped, match="time limit") as raised:
        census.count("pawns", n=12, pawns=16, method="search", time_limit=limit)
    stop = pickle.loads(pickle.dumps(raised.value))
    assert stop.partial == stop.result.partial
    assert not stop.result.complete
    assert "count" not in stop.result
    with pytest.raises(census.Stopped) as raised:
        census.verify("queens", n=24, claimed=1, time_limit=limit)
    assert raised.value.result.verdict == "incomplete"
    with pytest.raises(census.Stopped) as raised:
        census.solve("frogs", n=13, time_limit=limit)
    assert not raised.value.result.complete
    with pytest.raises(census.Stopped):
        sum(1 for _ in census.solutions("queens", n=20, time_limit=limit))


def test_a_checkpoint_is_shared_with_the_command_line():
    with pytest.raises(census.Stopped):
        census.run("queens", n=14, digest=True, threads=1, checkpoint="q.db", time_limit=0.02)
    resumed = command_line("count queens --n 14 --digest --checkpoint q.db")
    assert resumed == command_line("count queens --n 14 --digest")
    with pytest.raises(census.InputError, match="another job"):
        census.count("queens", checkpoint=Path("q.db"))


@pytest.mark.parametrize(
    "call",
    [
        "verify('pawns', claimed=['2^4000000+%d' % i for i in range(2000)])",
        "verify('pawns', n=range(1, 2001), claimed='2^4000000+n', all=True)",
        "guess([2**4_000_000 + i**3 for i in range(150)])",
    ],
)
def test_long_numbers_do_not_abort_the_interpreter(call):
    program = f"""
import census, resource
mapped = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (mapped + (400 << 20), resource.RLIM_INFINITY))
try:
    census.{call[:-1]}, threads=1)
except census.ResourceError:
    pass
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
