"""Talks to the `endomul` command."""

import json
from pathlib import Path

from .system import json_lines, output
from .timing import OURS, Subject, Timing


class Endomul:
    def __init__(self, program: Path) -> None:
        self._program = program
        curves = json.loads(output(program, "curves", "--json"))
        self.methods: dict[str, list[str]] = {curve["name"]: curve["methods"] for curve in curves}

    def random(self, curve: str, count: int, seed: int) -> list[str]:
        options = ["--curve", curve, "--count", str(count), "--seed", str(seed)]
        return output(self._program, "random", *options).splitlines()

    def products(self, curve: str, method: str | None, cases: list[str]) -> dict[str, list[str]]:
        """Returns the products of both forms of `method`, each under a name for messages."""
        products = {}
        for form in ([], ["--vartime"]):
            arguments = ["mul", *_select(curve, method), *form]
            printed = output(self._program, *arguments, "--input", "-", lines=cases)
            products[f"`{OURS} {' '.join(arguments)}`"] = printed.splitlines()
        return products

    def time(self, curve: str, method: str | None, seconds: float) -> list[Timing]:
        """Times both forms of `method`, or the curve's two defaults."""
        options = [*_select(curve, method), "--seconds", f"{seconds:f}", "--json"]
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
