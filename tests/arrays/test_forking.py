"""Forked workers. Each case runs in a process of its own, which has no other thread."""

import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

PRELUDE = """
import os, signal, threading
from dial2msa.arrays.forking import allow_forking, can_fork
from dial2msa.arrays.parallel import map_in_order
from dial2msa.io.errors import InputError
from dial2msa.translate.chunks import map_chunks
def pids(lines): return [os.getpid()] * len(lines)
def workers(batch): return {x for done in map_chunks(pids, iter([batch]), 2) for x in done}
"""


def run(code):
    """The pipe closes only when every worker has ended."""
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(code)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_only_a_large_job_of_a_consenting_program_with_one_thread_is_forked():
    done = run("""
        large, own = ["a" * 99] * 5000, {os.getpid()}
        print(workers(large) == own)
        with allow_forking():
            print(workers(large[:500]) == own, workers(large).isdisjoint(own))
            threading.Thread(target=threading.Event().wait, daemon=True).start()
            print(workers(large) == own)
    """)
    assert done.stdout.split() == ["True"] * 4, done.stderr


def test_results_come_in_order_up_to_a_workers_error():
    done = run("""
        def work(item):
            if item == 9:
                raise InputError("is bad", "a.txt", 3)
            return item * item
        try:
            for result in map_in_order(work, iter(range(20)), 3, fork=True):
                print(result, end=" ")
        except InputError as error:
            print(error)
    """)
    assert done.stdout == "0 1 4 9 16 25 36 49 64 a.txt, line 3: is bad\n"


def test_a_killed_worker_is_reported():
    done = run("list(map_in_order(signal.raise_signal, [signal.SIGKILL] * 2, 2, fork=True))")
    assert "OSError: a worker was killed" in done.stderr


def test_workers_end_with_a_killed_parent():
    done = run("""
        for _ in map_in_order(abs, iter(range(20)), 2, fork=True):
            signal.raise_signal(signal.SIGKILL)
    """)
    assert done.returncode == -9


def test_threads_do_the_work_if_the_system_refuses_a_worker():
    done = run("""
        forks = [os.fork]
        def fork():
            if not forks:
                raise BlockingIOError
            return forks.pop()()
        os.fork = fork
        print(list(map_in_order(abs, [-1, -2, -3], 2, fork=True)))
    """)
    assert (done.stdout, done.returncode) == ("[1, 2, 3]\n", 0)


def test_a_worker_that_dies_amid_its_answer_is_reported():
    done = run("""
        from multiprocessing.connection import Connection
        def cut_short(pipe, data):
            os.write(pipe.fileno(), bytes(data)[:-1])
            os._exit(1)
        def work(item):
            Connection._send = cut_short
        list(map_in_order(work, [1, 2], 2, fork=True))
    """)
    assert "OSError: a worker was killed" in done.stderr


def test_an_interruption_does_not_wait_for_the_workers():
    done = run("""
        def work(item):
            if item:
                threading.Event().wait()
        for _ in map_in_order(work, [0, 1, 2], 2, fork=True):
            raise SystemExit(130)
    """)
    assert done.returncode == 130
