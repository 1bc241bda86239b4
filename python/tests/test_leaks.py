"""After a call, a search of the whole process finds no copy of the secret or of a product."""

import re
import subprocess
import sys

import pytest

import endomul

KEY = bytes.fromhex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60")

# It makes one call on a thread that then waits, wipes its key, drops the result, and waits too.
CHILD = """
import os, sys, threading
import endomul

curve, key = endomul.Curve("secp256k1"), bytearray(32)
points = curve.mul_base_batch(range(2, 72))
table, big = curve.fixed_base(points[0]), {"byteorder": "big"}
call, never = compile(sys.argv[1], "call", "eval"), threading.Lock()
never.acquire()
os.readv(0, [key])

def work():
    result = eval(call)
    if hasattr(result, "fill"):
        result.fill(0)
    del result
    key[:] = bytes(32)
    os.write(1, b"done\\n")
    never.acquire()

threading.Thread(target=work, daemon=True).start()
os.read(0, 1)
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


def copies(call, secrets):
    """The regions of memory that hold 8 bytes of a secret, in either order."""
    words = {data[i : i + 8] for data in secrets for i in range(0, len(data), 8)}
    pattern = re.compile(b"|".join(re.escape(w[::step]) for w in words for step in (1, -1)))
    arguments = [sys.executable, "-c", CHILD, call]
    # Binding a symbol late copies the registers to the stack, which is the interpreter's doing.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": {"LD_BIND_NOW": "1"}}
    with subprocess.Popen(arguments, **pipes) as child:
        child.stdin.write(KEY)
        child.stdin.flush()
        assert child.stdout.readline() == b"done\n"
        found = []
        with (
            open(f"/proc/{child.pid}/maps") as maps,
            open(f"/proc/{child.pid}/mem", "rb") as memory,
        ):
            for line in maps:
                span, permissions, *_ = line.split()
                if permissions.startswith("rw"):
                    start, end = (int(edge, 16) for edge in span.split("-"))
                    memory.seek(start)
                    data = memory.read(end - start).replace(bytes(64), b"\0")
                    found += [line] * len(pattern.findall(data))
    return found


@pytest.fixture(scope="module")
def secrets():
    """The key, its parts, and the first and last product of each call."""
    curve, k = endomul.Curve("secp256k1"), int.from_bytes(KEY)
    parts = [abs(part).to_bytes(16) for part in curve.split(k).parts]
    products = [curve.mul_base(k * n) for n in (1, 2, 3, 71, sum(range(2, 72)))]
    return [KEY, *parts, *(product.encode("uncompressed")[1:] for product in products)]


def test_the_search_finds_what_is_kept(secrets):
    assert copies("globals().update(kept=bytes(key))", secrets)
    assert copies("globals().update(kept=curve.mul_base(key, **big))", secrets)


@pytest.mark.parametrize(
    "call",
    [
        "points[0].mul(key, **big)",
        "-curve.mul_base(key, **big)",
        "table.mul(key, **big)",
        "curve.scalar(key, **big).inverse().inverse()",
        "curve.scalar(key, **big) * 1",
        "curve.hash_batch([key] * 70, dst='tag', k=key, **big)",
        "curve.mul_double(key, points[0], key, **big)",
        *(
            f"curve.{call}, threads={threads}, **big){then}"
            for threads in (1, 2)
            for call, then in [
                ("mul_batch(key, points", "[0]"),
                ("mul_batch(key, points.to_array()", ""),
                ("mul_batch([key] * 70, points", "[::2]"),
                ("mul_base_batch([key] * 70", ""),
                ("msm([key] * 70, points", ""),
            ]
        ),
        "table.mul_batch([key] * 70, threads=2, **big)",
    ],
)
def test_a_call_leaves_no_copy(secrets, call):
    assert copies(call, secrets) == []


def test_an_int_leaves_no_copy_in_bytes(secrets):
    # Python holds the int itself in digits of 30 bits, which the search does not know.
    assert (
        copies("curve.mul_base(sum(b << 8 * (31 - i) for i, b in enumerate(key)))", secrets) == []
    )
