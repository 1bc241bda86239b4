"""On a real cluster on loopback, results equal a single process's."""

import contextlib
import itertools
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import dask
import dask.array
import dask.bag
import numpy
import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import endomul
import endomul.dask

K = 0x1234567890ABCDEF1234567890ABCDEF1234567890ABCDEF
COUNT = 400


@pytest.fixture(scope="module")
def client():
    with (
        # By default the cluster gives up a killed worker that takes 15 s to restart.
        dask.config.set({"distributed.deploy.lost-worker-timeout": "10 minutes"}),
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def scalars(secp):
    rng = random.Random(2)
    return [rng.randrange(secp.order) for _ in range(COUNT)]


@pytest.fixture(scope="module")
def points(secp, scalars):
    return secp.mul_base_batch([0, *scalars[:0:-1]])


def bag(items, partitions=5):
    return dask.bag.from_sequence(items, npartitions=partitions)


def test_bags(client, secp, scalars, points):
    items = points.encode()
    same = endomul.dask.mul_batch(secp, K, bag(items), allow_identity=True)
    assert same.compute() == secp.mul_batch(K, points).encode()
    each = endomul.dask.mul_batch(secp, bag(scalars), bag(items), format="uncompressed", threads=2)
    assert each.compute() == secp.mul_batch(scalars, items, format="uncompressed")
    # More partial sums than one task adds, from lazy partitions of one source.
    pairs = bag(list(zip(scalars, items, strict=True)), 40).filter(lambda pair: True)
    total = endomul.dask.msm(secp, pairs.pluck(0), pairs.pluck(1), vartime=True)
    assert total.compute() == secp.msm(scalars, items)
    assert endomul.dask.msm(secp, bag([]), bag([])).compute() == secp.identity


def test_arrays(client, secp, scalars, points):
    rows = points.to_array("uncompressed")
    raw = numpy.array([list(k.to_bytes(32, "little")) for k in scalars], numpy.uint8)
    blocks, ks = dask.array.from_array(rows, (90, 40)), dask.array.from_array(raw, (150, 10))
    same = endomul.dask.mul_batch(secp, K, blocks, allow_identity=True)
    assert same.shape == (COUNT, 33)
    assert numpy.array_equal(same.compute(), secp.mul_batch(K, points).to_array())
    each = endomul.dask.mul_batch(secp, ks, blocks, byteorder="little")
    assert numpy.array_equal(each.compute(), secp.mul_batch(scalars, rows))
    total = endomul.dask.msm(secp, ks, blocks, byteorder="little")
    assert total.compute() == secp.msm(scalars, points)
    small = endomul.dask.msm(secp, dask.array.arange(COUNT, chunks=70), blocks)
    assert small.compute() == secp.msm(range(COUNT), points)
    unknown_length = endomul.dask.mul_batch(secp, K, blocks[blocks[:, 0] != 0])
    assert numpy.array_equal(unknown_length.compute(), secp.mul_batch(K, rows[1:]))


def test_files(client, secp, points, bad, tmp_path):
    lines = [item.hex() for item in points.encode()]
    paths = [tmp_path / name for name in ("a.txt", "b.txt", "empty.txt")]
    paths[0].write_text("\ufeff# keys\r\n\r\n" + "\r\n".join(lines[:300]))
    paths[1].write_text("".join(f"{point}\n" for point in points[300:]))
    paths[2].write_text("")
    results = endomul.dask.mul_files(
        secp, K, paths, tmp_path / "out", allow_identity=True
    ).compute()
    assert results == [tmp_path / "out" / path.name for path in paths]
    expected = [product.hex() for product in secp.mul_batch(K, points).encode()]
    assert [path.read_text().split() for path in results] == [expected[:300], expected[300:], []]

    paths[0].write_text(f"# keys\n{lines[1]}\n{bad.hex()}\n")
    with pytest.raises(endomul.Error, match="a.txt, line 3: the point is not on the curve"):
        endomul.dask.mul_files(secp, K, paths[:1], tmp_path / "out").compute()
    assert sorted((tmp_path / "out").iterdir()) == results
    assert results[0].read_text().split() == expected[:300]
    endomul.dask.mul_files(secp, K, paths[:1], tmp_path / "out", keep_going=True).compute()
    assert results[0].read_text().split() == [expected[1], "error"]


def test_files_follow_the_commands_rules(secp, points, tmp_path):
    def run(data, **options):
        (tmp_path / "in.csv").write_bytes(data)
        job = endomul.dask.mul_files(secp, K, [tmp_path / "in.csv"], tmp_path / "out", **options)
        return job.compute(scheduler="sync")[0].read_text().split()

    pairs = [point.coordinates for point in points[1:]]
    expected = [product.hex() for product in secp.mul_batch(K, points[1:]).encode()]
    for line, encoding in [
        ('"{}";"{}";\r\n', "utf-16"),
        ("{:#x}\t{:#X} # a key\r", "utf-8-sig"),
        ("{} {}\n\n", "latin-1"),
    ]:
        text = "Clés\nx,y\n" + "".join(line.format(*pair) for pair in pairs)
        assert run(text.encode(encoding)) == expected

    x, y = pairs[0]
    for data, cause in [
        (f"{x},{y}\n{x},,{y}\n", "in.csv, line 2: a field is empty"),
        (f"{x},{y}\n#N/A\n", "line 2: .*spreadsheet"),
        (f"{x},{y}\n1.2E+76,1.3E+76\n", "line 2: .*rounded"),
    ]:
        with pytest.raises(endomul.Error, match=cause):
            run(data.encode())
        assert run(data.encode(), keep_going=True) == [expected[0], "error"]
    with pytest.raises(endomul.Error, match="binary data"):
        run(b"PK\3\4\n", keep_going=True)
    missing = endomul.dask.mul_files(secp, K, [tmp_path / "none"], tmp_path / "out")
    with pytest.raises(FileNotFoundError, match="none"):
        missing.compute(scheduler="sync")


def test_the_secret_may_be_wiped_before_the_job_runs(client, secp):
    secret = bytearray(K.to_bytes(32, "big"))
    jobs = [
        endomul.dask.mul_batch(secp, form, bag([secp.generator]), byteorder="big")
        for form in (secret, memoryview(secret))
    ]
    secret[:] = bytes(32)
    assert dask.compute(*jobs) == ([(K * secp.generator).encode()],) * 2


def test_a_name_is_not_a_curve():
    with pytest.raises(endomul.Error, match="endomul.Curve"):
        endomul.dask.mul_batch("k256", 1, bag([b"0"]))


def test_a_loaded_curve(client, loaded):
    items = loaded.mul_base_batch(range(10)).encode()
    assert (
        endomul.dask.msm(loaded, bag([K] * 10), bag(items)).compute() == 45 * K * loaded.generator
    )


def test_errors_give_the_place_and_not_the_secret(client, secp, points, bad):
    items = points[1:].encode()
    items[250] = bad
    rows = numpy.frombuffer(b"".join(items), numpy.uint8).reshape(-1, 33)
    for collection, place in [
        (dask.bag.from_sequence(items, partition_size=100), r"points.partitions\[2\]\[50\]: "),
        (dask.array.from_array(rows, 100), r"points\[250\]: "),
    ]:
        job = endomul.dask.mul_batch(secp, K, collection)
        with pytest.raises(endomul.Error, match=place):
            job.compute()
        shown = repr(dict(job.dask)) + repr(client.get_worker_logs())
        assert "endomul-mul-" in shown and str(K)[:12] not in shown
        # A name that was a hash of the secret would be the same again.
        assert job.name != endomul.dask.mul_batch(secp, K, collection).name
    spared = endomul.dask.mul_batch(secp, K, bag(items), keep_going=True)
    assert spared.compute() == secp.mul_batch(K, items, keep_going=True)
    with pytest.raises(endomul.Error, match=r"partitions\[1\]: the lists differ"):
        endomul.dask.msm(secp, bag([1, 2, 3], 2), bag(items[:4], 2)).compute()


def test_refused_before_any_task_runs(secp, points, tmp_path):
    items, blocks = bag(points.encode()), dask.array.from_array(points.to_array(), 100)
    for call, cause in [
        (lambda: endomul.dask.mul_batch(secp, b"key", items), "byteorder"),
        (lambda: endomul.dask.mul_batch(secp, [K] * COUNT, items), "one scalar"),
        (lambda: endomul.dask.mul_batch(secp, K, points.encode()), "bag or array"),
        (lambda: endomul.dask.mul_batch(secp, K, blocks.ravel()), "a row for each"),
        (lambda: endomul.dask.msm(secp, bag([1, 2], 2), items), "2 partitions"),
        (lambda: endomul.dask.msm(secp, items, blocks), "Array too"),
        (lambda: endomul.dask.msm(secp, dask.array.arange(3), blocks), "3 scalars"),
        (lambda: endomul.dask.msm(secp, items, items, encoding="der"), "encoding"),
        (lambda: endomul.dask.mul_files(secp, K, ["a/x", "b/x"], tmp_path), "same name"),
        (lambda: endomul.dask.mul_files(secp, K, [tmp_path / "x"], tmp_path), "replace"),
    ]:
        with pytest.raises(endomul.Error, match=cause):
            call()


def test_workers_are_killed_in_mid_job(client, secp, scalars, points, tmp_path):
    class Killer(WorkerPlugin):
        """In each job, the first worker to start a third task dies, and its results with it."""

        def setup(self, worker):
            self.started = {"endomul-mul": 0, "endomul-msm": 0}

        def transition(self, key, start, finish, **details):
            job = str(key).rpartition("-")[0]
            if finish == "executing" and job in self.started:
                self.started[job] += 1
                if self.started[job] == 3:
                    with contextlib.suppress(FileExistsError):
                        (tmp_path / job).touch(exist_ok=False)
                        os.kill(os.getpid(), signal.SIGKILL)

    client.register_plugin(Killer())
    ks, items = bag(scalars, 10), bag(points.encode(), 10)
    jobs = endomul.dask.mul_batch(secp, ks, items), endomul.dask.msm(secp, ks, items)
    # Fusing would rename the tasks.
    products, total = (client.compute(job, optimize_graph=False).result(600) for job in jobs)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["endomul-msm", "endomul-mul"]
    assert products == secp.mul_batch(scalars, points).encode()
    assert total == secp.msm(scalars, points)


def test_partial_sums_are_masked(secp):
    def partial_sums(job):
        keys = [key for key in job.dask if str(key).startswith("endomul-msm-")]
        return dask.get(dict(job.dask), keys)

    g = secp.generator
    ks, items = bag([1, 2, 4], 3), bag([g] * 3, 3)
    job, other = (endomul.dask.msm(secp, ks, items) for _ in range(2))
    sums = partial_sums(job)
    assert len(sums) == 3 and sum(sums, secp.identity) == 7 * g == job.compute(scheduler="sync")
    pairs = [a + b for a, b in itertools.combinations(sums, 2)]
    assert not {*sums, *pairs} & {*secp.mul_base_batch(range(8)), *partial_sums(other)}
    assert partial_sums(job) == sums
    public = endomul.dask.msm(secp, ks, items, vartime=True)
    assert set(partial_sums(public)) == {g, 2 * g, 4 * g}


def test_one_secret_refuses_the_identity(secp, tmp_path):
    (tmp_path / "in").write_text(f"{secp.generator}\ninf\n")
    for make, place in [
        (lambda **o: endomul.dask.mul_batch(secp, K, bag([b"\0"]), **o), r"partitions\[0\]\[0\]"),
        (
            lambda **o: endomul.dask.mul_files(secp, K, [tmp_path / "in"], tmp_path / "out", **o),
            "line 2",
        ),
    ]:
        with pytest.raises(endomul.Error, match=f"{place}: .*allow_identity"):
            make().compute(scheduler="sync")
        assert len(make(allow_identity=True).compute(scheduler="sync")) == 1
    assert (tmp_path / "out/in").read_text().split()[1] == "00"


def test_results_are_private_and_replace_no_input(secp, tmp_path):
    source, folder = tmp_path / "in", tmp_path / "out"
    source.write_text(f"{secp.generator}\n")
    folder.mkdir()
    (folder / "in").hardlink_to(source)
    with pytest.raises(endomul.Error, match="replace"):
        endomul.dask.mul_files(secp, K, [source], folder)
    (folder / "in").unlink()
    (folder / "in").symlink_to(tmp_path / "absent")
    previous = os.umask(0)
    try:
        endomul.dask.mul_files(secp, K, [source], folder).compute(scheduler="sync")
    finally:
        os.umask(previous)
    assert (folder / "in").is_symlink() and (tmp_path / "absent").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("text", ['{0}\n""\n{0}\n', "point\n{0}\n\n{0}\n"])
def test_an_empty_cell_drops_no_row(secp, tmp_path, text):
    (tmp_path / "in").write_text(text.format(secp.generator.encode().hex()))
    job = endomul.dask.mul_files(secp, 2, [tmp_path / "in"], tmp_path / "out", keep_going=True)
    product = (2 * secp.generator).encode().hex()
    assert job.compute(scheduler="sync")[0].read_text().split() == [product, "error", product]


def test_files_hold_keys_as_for_the_command(
    secp: endomul.Curve, root: Path, tmp_path: Path
) -> None:
    source = root / "crates/cli/tests/fixtures/keys/peer-text.pem"
    command = [sys.executable, "-m", "endomul", "mul", "--curve", "k256", "--format", "compressed"]
    command += ["--scalar-file", "-", "--input", str(source)]
    expected = subprocess.run(command, input="7", capture_output=True, text=True, check=True).stdout
    (target,) = endomul.dask.mul_files(secp, 7, [source], tmp_path).compute(scheduler="sync")
    assert target.read_text() == expected != ""
