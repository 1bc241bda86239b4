"""Talks to the programs that run the peers."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .operations import Operation
from .system import json_lines
from .timing import Subject, Timing


class Peers:
    def __init__(self, programs: list[Path]) -> None:
        self._offers = {program: json_lines(program, "list") for program in programs}

    def curves(self, op: Operation) -> list[str]:
        """Returns the curves on which some peer has a call made for `op`."""
        rows = (row for offers in self._offers.values() for row in offers)
        return list(dict.fromkeys(row["curve"] for row in rows if row["op"] == op.calls[0]))

    def results(self, curve: str, op: Operation, cases: list[str]) -> dict[str, list[str]]:
        """Returns the results of each call, under a name for messages."""
        rows = self._ask("check", curve, op, cases)
        return {f"{row['library']} `{row['call']}`": row["results"] for row in rows}

    def one_opinion(self, curve: str, op: Operation, cases: list[str]) -> list[str]:
        """Returns the results of the first library that has `op`, without running the others."""
        program, library = next(
            (program, row["library"])
            for program, offers in self._offers.items()
            for row in offers
            if (row["curve"], row["op"]) == (curve, op.calls[0])
        )
        row, *_ = json_lines(program, "check", curve, op.calls[0], library, lines=cases)
        return list(row["results"])

    def time(self, curve: str, op: Operation, cases: list[str], seconds: float) -> list[Timing]:
        return [
            Timing(Subject(curve, op.name, row["library"], row["call"], row["ct"]), row["ns"])
            for row in self._ask("time", curve, op, cases, f"{seconds:f}")
        ]

    def _ask(
        self, verb: str, curve: str, op: Operation, cases: list[str], *arguments: str
    ) -> Iterator[dict[str, Any]]:
        for program, offers in self._offers.items():
            for call in op.calls:
                if any((row["curve"], row["op"]) == (curve, call) for row in offers):
                    yield from json_lines(program, verb, curve, call, *arguments, lines=cases)
