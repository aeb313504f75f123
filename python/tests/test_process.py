"""Threads, signals, forks, and the end of the interpreter."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import script

import census


def test_threads_run_jobs_side_by_side():
    has_started, may_end = threading.Event(), threading.Event()

    def watch(share, text):
        has_started.set()
        if may_end.is_set():
            raise InterruptedError

    with ThreadPoolExecutor(3) as pool:
        # It would keep the others waiting if it held the interpreter's lock.
        endless = pool.submit(census.count, "queens", n=24, threads=1, progress=watch)
        try:
            assert has_started.wait(300)
            counts = pool.map(lambda n: census.count("queens", n=n), [11, 12] * 4)
            assert list(counts) == [2680, 14200] * 4
            assert not endless.done()
        finally:
            may_end.set()
    assert isinstance(endless.exception(), InterruptedError)


@pytest.mark.parametrize(
    "call",
    [
        'census.count("queens", n=24)',
        'census.verify("queens", n=24, claimed=1)',
        'census.table("queens", n=range(1, 25))',
        'all(census.solutions("queens", n=20))',
        'census.sample("pawns", samples=10**12)',
    ],
)
def test_ctrl_c_interrupts_and_the_next_call_works(call):
    code = f"""if True:
        import census, os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            {call}
        except KeyboardInterrupt:
            print(census.count("queens"))"""
    assert script(code) == "92\n"


def test_an_abandoned_iterator_leaves_no_work_and_no_descriptor():
    descriptors = len(os.listdir("/proc/self/fd"))
    for _ in range(20):
        census.solutions("queens", n=24)
        for _ in census.solutions("pawns", n=60):
            break
    assert len(os.listdir("/proc/self/fd")) <= descriptors
    spent = time.process_time()
    time.sleep(1)
    assert time.process_time() - spent < 0.5


def test_the_interpreter_can_end_in_the_middle_of_jobs():
    code = """if True:
        import census, contextlib, threading, time
        def work():
            with contextlib.suppress(census.Stopped):
                census.count("queens", n=24)
        threading.Thread(target=work, daemon=True).start()
        left_open = census.solutions("pawns", n=60)
        time.sleep(0.2)"""
    assert script(code) == ""


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_it_works_in_the_children_of_multiprocessing(method):
    code = f"""if True:
        import census, functools, multiprocessing
        kept = [census.table("queens", n=range(1, 12)), census.verify("pawns", claimed=1),
                census.run("queens", n=12, threads=4)]
        for _ in range(2):
            with multiprocessing.get_context("{method}").Pool(2) as pool:
                count = functools.partial(census.count, n=12, threads=2)
                print(pool.map(count, ["queens", "pawns"]), count("queens"))"""
    assert script(code) == "[14200, 290400] 14200\n" * 2


def test_a_fork_during_a_job_is_refused_in_the_child_alone():
    code = """if True:
        import census, os, sys, warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        open_one = census.solutions("pawns", n=12)
        if os.fork() == 0:
            for call in (lambda: census.count("queens"), lambda: list(open_one)):
                try:
                    call()
                except census.Error as error:
                    print(error)
            sys.exit()
        print(os.wait()[1], len(list(open_one)))"""
    refusal, other, parent = script(code).splitlines()
    assert "use the start method spawn" in refusal
    assert "belongs to the process that started it" in other
    assert parent == "0 290400"


def test_progress_is_shown_and_erased(capsys):
    with pytest.raises(census.Stopped):
        census.count("queens", n=24, progress=True, time_limit=4)
    shown = capsys.readouterr().err
    assert "% done" in shown
    assert shown.endswith(" \r")
    with pytest.raises(ZeroDivisionError):
        census.count("queens", n=24, progress=lambda share, text: 1 / 0)
