"""The GIL, forks, Ctrl-C, the command and the manual. A timeout only ends a test that hangs."""

import doctest
import json
import os
import re
import signal
import subprocess
import sys
import sysconfig
import textwrap
import threading
from pathlib import Path

import pytest

import endomul

COMMAND = Path(sysconfig.get_path("scripts")) / "endomul"
TIMEOUT = 600


def python(script):
    script = "import endomul\ncurve = endomul.Curve('secp256k1')\n" + textwrap.dedent(script)
    return subprocess.check_output([sys.executable, "-c", script], text=True, timeout=TIMEOUT)


@pytest.mark.parametrize("call", ["mul_batch", "msm"])
def test_other_threads_run_during_a_call(secp, call):
    points, scalars = secp.decode_batch([secp.generator] * 500), [secp.order // 3] * 500
    go, ran = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: go.wait() and ran.set())
    interval = sys.getswitchinterval()
    # Now the other thread gets the GIL only if this one gives it up.
    sys.setswitchinterval(10 * TIMEOUT)
    try:
        other.start()
        go.set()
        seen = any(getattr(secp, call)(scalars, points) and ran.is_set() for _ in range(1000))
    finally:
        sys.setswitchinterval(interval)
        other.join()
    assert seen


def test_a_forked_worker_uses_threads_after_its_parent():
    script = """
        import multiprocessing

        table = curve.fixed_base(curve.generator)

        def work(k):
            points = curve.mul_base_batch(range(200), threads=2)
            assert points == table.mul_batch(range(200), threads=2)
            products = curve.mul_batch(k, points.encode(), threads=2, allow_identity=True)
            return curve.msm([1] * 200, products, threads=2, vartime=True)

        expected = [work(k) for k in range(4)]
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(work, range(4)) == expected, expected[1] == 19900 * curve.generator)
    """
    assert python(script) == "True True\n"


@pytest.mark.parametrize(
    "call",
    [
        "endomul.Curve('./pipe')",
        "endomul.dask.mul_files(curve, 2, ['pipe'], 'out').compute(scheduler='sync')",
    ],
)
def test_a_fork_does_not_wait_for_input(call, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    script = f"""
        import concurrent.futures, os
        import endomul.dask

        os.chdir({str(tmp_path)!r})
        reader = concurrent.futures.ThreadPoolExecutor().submit(lambda: {call})
        # This returns once the reader has the pipe open, and so is inside the library.
        with open("pipe", "w") as pipe:
            if (child := os.fork()) == 0:
                os._exit(curve.mul_base(2) != 2 * curve.generator)
            print(os.waitpid(child, 0)[1])
            pipe.write(curve.source if "Curve" in {call!r} else str(curve.generator))
        print(bool(reader.result()))
    """
    assert python(script) == "0\nTrue\n"


def test_forks_during_another_threads_first_calls(root):
    script = f"""
        import os, signal, sys, threading

        def work():
            own = endomul.Curve({str(root / "examples/bls12-377-g1.toml")!r})
            for each in (curve, own):
                points = each.mul_base_batch([True, *range(99)], threads=2)
                assert each.msm([1] * 100, list(points), threads=2) == 4852 * each.generator
                for wrong in ("1", b"1"):
                    try:
                        each.mul_base(wrong)
                    except endomul.Error:
                        pass

        # The GIL then changes hands at nearly every chance.
        sys.setswitchinterval(1e-6)
        other, children = threading.Thread(target=work), []
        other.start()
        while not children or (other.is_alive() and len(children) < 12):
            if (child := os.fork()) == 0:
                signal.alarm({TIMEOUT // 10})
                work()
                os._exit(0)
            children.append(child)
        print({{os.waitpid(child, 0)[1] for child in children}})
    """
    assert python(script) == "{0}\n"


def test_a_child_finishes_the_job_in_which_it_was_forked():
    script = """
        import os

        class Forks:
            def __index__(self):
                global child
                child = os.fork()
                return 1

        total = curve.msm([Forks()] + [1] * 99, [curve.generator] * 100, threads=2)
        if child == 0:
            os._exit(total != 100 * curve.generator)
        print(os.waitpid(child, 0)[1], total == 100 * curve.generator)
    """
    assert python(script) == "0 True\n"


def test_every_call_runs_on_a_small_stack():
    script = """
        import threading

        def work(curve):
            for vartime in (False, True):
                points = curve.mul_base_batch(range(1, 71), vartime=vartime)
                curve.mul_batch(3, points.encode(), vartime=vartime)
                curve.mul_batch(range(70), points, vartime=vartime)
                curve.fixed_base(points[1], vartime=vartime).mul_batch(range(70))
                if curve.model != "kummer":
                    curve.msm(range(70), points, vartime=vartime)
                    curve.mul_double(3, points[1], 5, vartime=vartime)
            curve.analyze()
            done.append(points[1] * 3 == points[5])

        threading.stack_size(64 << 10)
        done = []
        for each in endomul.curves():
            thread = threading.Thread(target=work, args=[each])
            thread.start()
            thread.join()
        print(done == [True] * len(endomul.curves()))
    """
    assert python(script) == "True\n"


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("call", ["mul_batch(k, points", "msm([k] * len(points), points"])
def test_ctrl_c_stops_a_long_job(call, threads):
    # The job's last point is bad, so a job that ran on would end in another exception.
    script = f"""
        import signal

        signal.signal(signal.SIGVTALRM, lambda *_: signal.raise_signal(signal.SIGINT))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        k, points = curve.order // 3, [curve.generator.encode()] * 2_000_000 + [b"bad"]
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.2)
            curve.{call}, threads={threads})
        except KeyboardInterrupt as stop:
            print(stop.__context__, curve.mul_batch(1, points[:1]) == points[:1])
    """
    assert python(script) == "None True\n"


def test_numpy_and_dask_are_optional():
    script = """
        import sys

        curve.msm([1], curve.mul_batch(2, curve.mul_base_batch([3]).encode()))
        print("numpy" in sys.modules, "dask" in sys.modules)
        sys.modules["dask"] = None
        try:
            import endomul.dask
        except ImportError as error:
            print("`dask` extra" in str(error))
    """
    assert python(script) == "False False\nTrue\n"


@pytest.mark.parametrize("command", [[COMMAND], [sys.executable, "-m", "endomul"]])
def test_the_command(command, secp):
    def run(*arguments, input=""):
        return subprocess.run(
            [*command, *arguments], input=input, capture_output=True, text=True, check=False
        )

    done = run("mul", "--curve", "k256", "--input", "-", input="5\n-1\n")
    assert (done.returncode, done.stdout) == (0, f"{5 * secp.generator}\n{-secp.generator}\n")
    names = [curve["name"] for curve in json.loads(run("curves", "--json").stdout)]
    assert sorted(names) == sorted(curve.name for curve in endomul.curves())
    assert run("--version").stdout == f"endomul {endomul.__version__}\n"
    assert run("mul", "--curve", "k256", "5", "1,2").returncode == 1
    assert run("mul", "--no-such-option").returncode == 2


@pytest.mark.parametrize("closed", ["<&-", ">&-", "2>&-"])
def test_no_file_takes_the_place_of_a_closed_stream(closed, secp, tmp_path):
    (tmp_path / "in").write_text("5\nbad,\n")
    (tmp_path / "out").write_text("old\n")
    command = f'"$0" mul --curve k256 --keep-going --input in --output out {closed}'
    subprocess.run(["sh", "-c", command, COMMAND], cwd=tmp_path, capture_output=True, check=False)
    assert (tmp_path / "out").read_text() == f"{5 * secp.generator}\nerror\n"


def test_ctrl_c_stops_the_command():
    arguments = ["random", "--curve", "k256", "--count", "1000000000", "--seed", "1"]
    # A job in a shell's background inherits an ignored SIGINT.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([COMMAND, *arguments], stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            os.kill(process.pid, signal.SIGINT)
            assert process.wait(TIMEOUT) == -signal.SIGINT
        finally:
            process.kill()
            signal.signal(signal.SIGINT, previous)


def test_the_manuals_examples(root):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL)
    assert len(blocks) >= 4
    subprocess.run([sys.executable, "-c", "".join(blocks)], check=True, timeout=TIMEOUT)
    assert doctest.testmod(endomul) == (0, 3)


def test_types_are_shipped():
    folder = Path(endomul.__file__).parent
    assert (folder / "py.typed").exists() and (folder / "_native.pyi").exists()
