"""The worked examples of the manual, on the installed package and its command."""

import json
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import py_arkworks_bls12381 as arkworks
import pytest


def blocks(root, page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (root / page).read_text(), re.DOTALL)
    assert found
    return "".join(found)


def run_page(root, page):
    names = {}
    exec(blocks(root, page, "python"), names)  # noqa: S102
    return names


def test_the_intersection(root, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(root / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    lines = blocks(root, "docs/intersection.md", "console").splitlines()
    script = "\n".join(line[2:] for line in lines if line.startswith("$ "))
    printed = subprocess.run(
        ["sh", "-ec", script], check=True, capture_output=True, text=True
    ).stdout
    assert printed.splitlines() == [line for line in lines if not line.startswith("$ ")]
    assert run_page(root, "docs/intersection.md")["common"]["name"].to_list() == ["Bo", "Dee"]


def test_the_commitment(root):
    names = run_page(root, "docs/commitments.md")

    def g1(point):
        return arkworks.G1Point.from_compressed_bytes(point.encode())

    def g2(point):
        return arkworks.G2Point.from_compressed_bytes(point.encode())

    # endomul has no pairing, so another library verifies the proof.
    generator, other = names["g1"].generator, names["g2"].generator
    left = arkworks.GT.pairing(g1(names["commitment"] - names["y"] * generator), g2(other))
    assert left == arkworks.GT.pairing(g1(names["proof"]), g2(names["key"] - names["z"] * other))


def test_the_scan(root, monkeypatch):
    monkeypatch.syspath_prepend(root / "python/examples")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    assert len(run_page(root, "docs/scanning.md")["payments"]) == 1


def test_the_scan_passes_the_vectors_of_bip_352(root):
    folder = Path(os.environ.get("ENDOMUL_PUBLIC_VECTORS", root.parent / "shared/public"))
    if not (folder / "bip352.json").exists():
        pytest.skip("no published vectors in ENDOMUL_PUBLIC_VECTORS")
    example = runpy.run_path(str(root / "python/examples/stealth_scan.py"))
    curve, cases = example["CURVE"], json.loads((folder / "bip352.json").read_text())["cases"]
    assert len(cases) > 20
    for case in cases:
        keys, outputs = (
            [bytes.fromhex(item) for item in case[name]] for name in ("input_keys", "outputs")
        )
        transaction = example["Transaction"](keys, bytes.fromhex(case["outpoint"]), outputs)
        secret = curve.scalar(bytes.fromhex(case["scan_secret"]), byteorder="big")
        payments = example["scan"](
            secret, curve.decode(case["spend_key"]), case["labels"], [transaction]
        )
        found = {payment.output.hex(): payment.offset.to_bytes("big").hex() for payment in payments}
        assert found == case["found"], case["name"]
