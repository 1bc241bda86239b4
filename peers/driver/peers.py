"""Talks to the programs that run the peers."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .system import json_lines
from .timing import Subject, Timing


class Peers:
    def __init__(self, programs: list[Path]) -> None:
        self._offers = {
            program: [(row["curve"], row["op"]) for row in json_lines(program, "list")]
            for program in programs
        }

    def curves(self) -> list[str]:
        return list(dict.fromkeys(curve for each in self._offers.values() for curve, _ in each))

    def results(self, curve: str, op: str, cases: list[str]) -> dict[str, list[str]]:
        """Returns the results of each call, under a name for messages."""
        rows = self._ask("check", curve, op, cases)
        return {f"{row['library']} `{row['call']}`": row["results"] for row in rows}

    def time(self, curve: str, op: str, cases: list[str], seconds: float) -> list[Timing]:
        return [
            Timing(Subject(curve, op, row["library"], row["call"], row["ct"]), row["ns"])
            for row in self._ask("time", curve, op, cases, f"{seconds:f}")
        ]

    def _ask(
        self, verb: str, curve: str, op: str, cases: list[str], *arguments: str
    ) -> Iterator[dict[str, Any]]:
        for program, offers in self._offers.items():
            if (curve, op) in offers:
                yield from json_lines(program, verb, curve, op, *arguments, lines=cases)
