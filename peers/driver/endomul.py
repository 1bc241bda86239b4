"""Talks to the `endomul` command."""

import json
import tempfile
import tomllib
from pathlib import Path

from .operations import Operation
from .system import curve_file, json_lines, output
from .timing import OURS, Subject, Timing


class Endomul:
    def __init__(self, program: Path) -> None:
        self._program = program
        curves = json.loads(output(program, "curves", "--json"))
        self.methods: dict[str, list[str]] = {curve["name"]: curve["methods"] for curve in curves}

    def random(self, curve: str, count: int, seed: int) -> list[str]:
        options = ["--curve", curve, "--count", str(count), "--seed", str(seed)]
        return output(self._program, "random", *options).splitlines()

    def results(
        self, curve: str, op: Operation, method: str | None, cases: list[str]
    ) -> dict[str, list[str]]:
        """Returns the results of both forms of `method`, each under a name for messages."""
        flags = [["--vartime"]] if op.vartime_only else [[], ["--vartime"]]
        if op.calls == ("hash",):
            flags = [["--hex", "--dst", "endomul-bench"]]
        forms = [[*_select(curve, method), *flag] for flag in flags]
        return {
            f"{OURS} `{' '.join(form)}`": self._compute(curve, op, form, cases) for form in forms
        }

    def _compute(
        self, curve: str, op: Operation, options: list[str], cases: list[str]
    ) -> list[str]:
        def run(command: str, lines: list[str], *more: str) -> list[str]:
            arguments = [command, *options, *more, "--input", "-"]
            return output(self._program, *arguments, lines=lines).splitlines()

        scalars, points = (list(column) for column in zip(*map(str.split, cases), strict=True))
        match op.calls[0]:
            case "mul_batch":
                with tempfile.NamedTemporaryFile("w") as file:
                    print(scalars[0], file=file, flush=True)
                    return run("mul", points, "--scalar-file", file.name)
            case "hash":
                return run("hash", [f"{int(k, 16):064x}" for k in scalars])
            case "mul_base":
                return run("mul", scalars)
            case "mul_double":
                (generator,) = run("mul", ["1"])
                pairs = zip(scalars[1:], cases, strict=False)
                return [run("msm", [f"{a} {generator}", case])[0] for a, case in pairs]
            case "decode" | "decode_batch":
                encodings = run("mul", [f"1 {p}" for p in points], "--format", "compressed")
                return run("mul", [f"1 {encoding}" for encoding in encodings])
            case "msm" | "msm_fixed":
                # These points come from `endomul random`, and testing them costs more than the sum.
                return run("msm", cases, "--trusted-points")
            case "fft":
                # The peers' root is that of EIP-4844.
                order = int(tomllib.loads(curve_file(curve).read_text())["order"], 0)
                root = pow(7, (order - 1) // len(points), order)
                rows = (
                    [f"{pow(root, i * j, order)} {point}" for i, point in enumerate(points)]
                    for j in range(len(points))
                )
                return [run("msm", row)[0] for row in rows]
            case _:
                return run("mul", cases)

    def time(self, curve: str, op: Operation, method: str | None, seconds: float) -> list[Timing]:
        """Times both forms of `method`, or the curve's two defaults."""
        options = [*_select(curve, method), "--op", op.name, "--seconds", f"{seconds:f}", "--json"]
        options += ["--vartime"] if op.vartime_only else []
        return [
            Timing(
                Subject(curve, row["op"], OURS, row["method"], row["ct"]),
                row["ns"],
                default=method is None,
                backend=row["backend"],
            )
            for row in json_lines(self._program, "bench", *options)
        ]


def _select(curve: str, method: str | None) -> list[str]:
    return ["--curve", curve, *(["--method", method] if method else [])]
