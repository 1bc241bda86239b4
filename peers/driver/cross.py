"""Other processors: times in WebAssembly under Node, and counts of instructions under qemu."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

from .report import table
from .system import PEERS, ROOT, Failure, cpu_name, output

sys.path.append(str(ROOT / "bare"))
from tracing import Trace, trace

# Rust's name for each target, Debian's, and its emulator.
TARGETS = {
    "wasm": ("wasm32-unknown-unknown", "", "node"),
    "armv7": ("armv7-unknown-linux-gnueabihf", "arm-linux-gnueabihf", "qemu-arm"),
    "aarch64": ("aarch64-unknown-linux-gnu", "aarch64-linux-gnu", "qemu-aarch64"),
}

# What `endomul reproduce` knows of ARM.
PAPER = ROOT / "crates/cli/src/commands/reproduce/papers/bos/armv7.txt"

# Models of llvm-mca, and the instructions that it cannot follow.
MODELS = ["neoverse-n1", "apple-m1"]
JUMPS = {"b", "bl", "br", "blr", "ret", "cbz", "cbnz", "tbz", "tbnz", "adr", "adrp"}


@dataclass(frozen=True)
class Cost:
    library: str
    curve: str
    op: str
    result: str
    value: float
    path: Trace | None = None


def benchmark(target: str, rounds: int) -> str:
    _, debian, runner = TARGETS[target]
    needed = [runner, f"{debian}-gcc"] if debian else [runner]
    if missing := [tool for tool in needed if not shutil.which(tool)]:
        raise Failure(f"this target needs {' and '.join(missing)}")
    costs = _counted(target) if debian else _timed(rounds)
    goals = tomllib.loads((PEERS / "cross/targets.toml").read_text())[target]
    rows = [_row(costs, **goal) for goal in goals]
    unit = "1000 instructions" if debian else "µs"
    header = ["Curve", "Operation", unit, "Against", f"Its {unit}", "Speed-up", "Target"]
    place = (
        "Counted under qemu." if debian else f"Node {output('node', '-v').strip()}, {cpu_name()}."
    )
    parts = [place, table(header, {header[2], *header[4:]}, rows)]
    if target == "armv7":
        _record_paper(costs)
    if target == "aarch64" and (mca := _llvm_mca()):
        parts += ["Thousands of cycles, as llvm-mca estimates them.", _cycles(mca, costs)]
    return "\n\n".join(parts)


def _build(target: str, *flags: str) -> Path:
    triple, debian, _ = TARGETS[target]
    variables = {f"CARGO_TARGET_{triple.upper().replace('-', '_')}_LINKER": f"{debian}-gcc"}
    environment = os.environ | (variables if debian else {})
    sysroot = [ROOT / ".ci/sysroot", Path(triple), Path("std")]
    found = subprocess.check_output(sysroot, env=environment, text=True).splitlines()
    environment["CARGO_ENCODED_RUSTFLAGS"] = "\x1f".join([*found, *flags])
    # peers/.cargo is for this machine's processor, so the build starts above it.
    builds = PEERS / "target" / ("simd" if any("+simd" in flag for flag in flags) else "cross")
    command = ["cargo", "build", "--release", "--locked", "--target", triple]
    command += ["--manifest-path", "peers/cross/Cargo.toml", "--target-dir", str(builds)]
    command += ["--features", "paper"] * (target == "armv7")
    if subprocess.run(command, cwd=ROOT, env=environment, check=False).returncode:
        raise Failure("the build failed")
    return builds / triple / "release/endomul-peers-cross"


def _timed(rounds: int) -> list[Cost]:
    """Each library's faster build counts: with SIMD or without."""
    built = [_build("wasm", f"-Ctarget-feature={sign}simd128") for sign in "-+"]
    modules = [path.with_suffix(".wasm") for path in built]
    lines = output("node", PEERS / "cross/time.cjs", str(rounds), *modules).splitlines()
    return [Cost(a, b, c, x, float(time)) for a, b, c, _, x, time in map(str.split, lines)]


def _counted(target: str) -> list[Cost]:
    _, debian, emulator = TARGETS[target]
    qemu, program, costs = [emulator, "-L", f"/usr/{debian}"], str(_build(target)), []
    for number, line in enumerate(output(*qemu, program).splitlines()):
        library, curve, op, products, result = line.split()
        if products == "1":
            path = trace(qemu, [program, str(number)], b"")
            costs.append(Cost(library, curve, op, result, path.instructions() / 1000, path))
    return costs


def _row(costs: list[Cost], curve: str, op: str, speedup: float) -> list[str]:
    rivals = sorted((c for c in costs if (c.curve, c.op) == (curve, op)), key=lambda c: c.value)
    if len({cost.result for cost in rivals}) > 1:
        raise Failure(f"the results of {op} on {curve} differ")
    ours = next(cost.value for cost in rivals if cost.library == "endomul")
    peer = next(cost for cost in rivals if cost.library != "endomul")
    figures = [f"{peer.value:,.1f}", f"{peer.value / ours:.2f}x", f"{speedup:.2f}x"]
    return [curve, op, f"{ours:,.1f}", peer.library, *figures]


def _record_paper(costs: list[Cost]) -> None:
    lines = ["# CURVE METHOD INSTRUCTIONS LONG_PRODUCTS, written by `peers/run --target armv7`."]
    for cost in costs:
        if cost.path and cost.op != "mul":
            counts = cost.path.mnemonics()
            long = sum(counts[name] for name in ["umaal", "umull", "umlal", "smull", "smlal"])
            lines.append(f"{cost.curve} {cost.op} {cost.path.instructions()} {long}")
    PAPER.write_text("\n".join(lines) + "\n")


def _llvm_mca() -> str | None:
    """Before version 19 it cannot skip an instruction that its model lacks."""
    mca = shutil.which(os.environ.get("LLVM_MCA", "llvm-mca"))
    version = mca and re.search(r"version (\d+)", output(mca, "--version"))
    return mca if version and int(version[1]) >= 19 else None


def _cycles(mca: str, costs: list[Cost]) -> str:
    rows = []
    for cost in costs:
        assert cost.path
        listing = [line for block in cost.path.blocks for line in block]
        lines = [line for line in listing if line.split()[0].split(".")[0] not in JUMPS]
        options = ["-mtriple=aarch64", "-iterations=1", "-all-views=0", "-summary-view"]
        options += ["-skip-unsupported-instructions=any"]
        reports = [output(mca, *options, f"-mcpu={model}", lines=lines) for model in MODELS]
        cycles = [int(report.split("Total Cycles:")[1].split()[0]) for report in reports]
        rows.append([cost.curve, cost.library, *(f"{count / 1000:,.0f}" for count in cycles)])
    return table(["Curve", "Library", *MODELS], set(MODELS), sorted(rows))
