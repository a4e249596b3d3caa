import json
import multiprocessing
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from dial2msa import InputError
from dial2msa.corpus.newcolumn.add import add_column
from dial2msa.model.cluster import translate_files
from dial2msa.translate.pipeline import Pipeline

LINES = [f"{text} {n}" for n in range(300) for text in ("مش عارف اعمل ايه", "شو بدك", "وين رايح")]


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The address of a real scheduler on loopback, and its two workers' processes."""
    folder = tmp_path_factory.mktemp("dask")
    file, processes = folder / "scheduler.json", []

    def start(*arguments):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *local, "--scheduler-file", file]
        processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=folder))

    try:
        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--no-nanny", "--nthreads", "1", "--local-directory", folder)
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        yield json.loads(file.read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_run_outlives_a_worker_and_equals_a_local_one(cluster, starter, translator, tmp_path):
    from distributed import Client

    (address, workers), posts, out = cluster, tmp_path / "posts", tmp_path / "out"
    posts.mkdir()
    for number in range(4):
        (posts / f"{number}.txt").write_text("\n".join(LINES[number:] * 4), "utf-8")
    rows = [{"id": number, "text": line} for number, line in enumerate(LINES)]
    (posts / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    pq.write_table(pa.Table.from_pylist(rows), posts / "b.parquet")
    with Client(address) as client:
        client.wait_for_workers(2)

    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(translate_files, address, posts, out, Pipeline(starter), "text")
        wait_for(lambda: run.done() or len(list(out.glob(".*.partial"))) == 2)
        assert not run.done()
        workers[0].kill()
        run.result()

    for number in range(4):
        expected = "\n".join([*translator.translate(LINES[number:] * 4), ""])
        assert (out / f"{number}.txt").read_text("utf-8") == expected
    for name in ("a.jsonl", "b.parquet"):
        add_column(posts / name, tmp_path / name, "text", Pipeline(starter).stream)
        assert (out / name).read_bytes() == (tmp_path / name).read_bytes()
    assert not list(out.glob(".*.partial"))


def test_a_second_run_does_only_what_failed(cluster, cli, starter, translator, tmp_path):
    (tmp_path / "good.txt").write_text(LINES[0], "utf-8")
    (tmp_path / "bad.jsonl").write_text('{"text": "a"}\n{"text')
    out = tmp_path / "out"
    with pytest.raises(InputError, match=r"(?s)1 of 2 files failed.*bad.jsonl, line 2"):
        translate_files(cluster[0], tmp_path, out, Pipeline(starter), "text")
    assert not (out / "bad.jsonl").exists()
    first = (out / "good.txt").stat().st_ino

    (tmp_path / "bad.jsonl").write_text(json.dumps({"text": LINES[1]}))
    options = ["--scheduler", cluster[0], "-m", starter, "--column", "text"]
    done = cli("translate", "-i", "*.*", "-o", "out", *options, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert (out / "good.txt").stat().st_ino == first
    assert json.loads((out / "bad.jsonl").read_bytes())["msa"] == translator.translate(LINES[1])


def test_mistakes_are_refused_before_anything_is_written(starter, tmp_path):
    (tmp_path / "a.jsonl").write_text("{}")
    with pytest.raises(InputError, match="--column"):
        translate_files("", tmp_path, tmp_path / "out", Pipeline(starter))
    with pytest.raises(InputError, match="no Dask scheduler answers"):
        translate_files("", tmp_path, tmp_path / "out", Pipeline(starter), "text")
    assert not (tmp_path / "out").exists()


def test_a_translator_travels_to_a_new_process(translator):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        translations = pool.map(translator.translate, LINES[:6])
    assert translations == translator.translate(LINES[:6]) != LINES[:6]
