"""Writes a run as Markdown or as JSON, and reads the JSON back."""

import json
import math
from dataclasses import asdict, dataclass
from typing import Any

from . import papers
from .targets import ANY_PEER, Outcome, Target
from .timing import Subject, Timing

FORMS = {True: ", constant time", False: ", variable time", None: ""}


@dataclass(frozen=True)
class Run:
    cpu: str
    timings: list[Timing]
    outcomes: list[Outcome]


def machine(run: Run) -> str:
    backends = ", ".join(sorted({timing.backend for timing in run.timings if timing.backend}))
    return f"CPU: {run.cpu}, one thread." + (f" endomul's backend: {backends}." if backends else "")


def ratio(speedup: float) -> str:
    """Rounds down, so that a miss never reads as the target's own figure, nor a loss as 1x."""
    return f"{math.floor(speedup * 100) / 100:.2f}x"


def as_markdown(run: Run) -> str:
    header = ["Curve", "Operation", "Library", "Call", "Constant time", "µs"]
    parts = [machine(run), "### Times", table(header, {"µs"}, [_time_row(t) for t in run.timings])]
    if run.outcomes:
        header = ["Curve", "Operation", "endomul", "Against", "Speed-up", "Target", "Result"]
        rows = [_outcome_row(outcome) for outcome in run.outcomes]
        title = "### Speed-ups against the project's targets"
        parts += [title, table(header, {"Speed-up", "Target"}, rows)]
    if claims := papers.claims(run.timings):
        header = ["Source", "Curve", "Published", "Measured", "Agrees"]
        rows = [_claim_row(claim) for claim in claims]
        title = "### The papers' speed-ups over Curve25519"
        parts += [title, table(header, {"Published", "Measured"}, rows)]
        parts += {claim.reason for claim in claims if claim.reason}
    return "\n\n".join(parts)


def as_json(run: Run) -> str:
    targets = [
        {
            "target": asdict(outcome.target),
            "ours": _flat(outcome.ours) if outcome.ours else None,
            "rival": _flat(outcome.rival) if outcome.rival else None,
            "speedup": outcome.speedup,
            "result": outcome.verdict,
        }
        for outcome in run.outcomes
    ]
    times = [_flat(timing) for timing in run.timings]
    claims = [asdict(claim) for claim in papers.claims(run.timings)]
    return json.dumps({"cpu": run.cpu, "times": times, "targets": targets, "papers": claims})


def from_json(data: bytes) -> Run:
    saved = json.loads(data)
    timings = [_timing(**fields) for fields in saved["times"]]
    outcomes = [Target(**row["target"]).judge(timings) for row in saved["targets"]]
    return Run(saved["cpu"], timings, outcomes)


def _timing(ns: float, default: bool, backend: str | None, **subject: Any) -> Timing:
    return Timing(Subject(**subject), ns, default, backend)


def _flat(timing: Timing) -> dict[str, Any]:
    fields = asdict(timing)
    return {**fields.pop("subject"), **fields}


def _time_row(timing: Timing) -> list[str]:
    subject = timing.subject
    call = f"`{subject.call}`" + (" (default)" if timing.default else "")
    ct = "yes" if subject.ct else "no"
    return [subject.curve, subject.op, subject.library, call, ct, f"{timing.ns / 1000:.2f}"]


def _outcome_row(outcome: Outcome) -> list[str]:
    target, speedup = outcome.target, outcome.speedup
    method = outcome.ours.subject.call if outcome.ours else target.method or "default"
    return [
        target.curve,
        target.op,
        f"`{method}`{FORMS[target.ct]}",
        _rival(outcome),
        "" if speedup is None else ratio(speedup),
        f"{outcome.goal:.2f}x",
        outcome.verdict,
    ]


def _claim_row(claim: papers.Claim) -> list[str]:
    figures = [f"{claim.published:.2f}x", ratio(claim.measured)]
    return [claim.source, claim.curve + FORMS[claim.ct], *figures, "yes" if claim.agrees else "no"]


def _rival(outcome: Outcome) -> str:
    target, rival = outcome.target, outcome.rival
    if target.singles:
        return f"{target.singles} of its own `mul`"
    if target.own:
        return f"its own `{target.own}`"
    if not rival:
        return str(target.peer)
    name = f"{rival.subject.library} `{rival.subject.call}`"
    return f"fastest peer: {name}" if target.peer == ANY_PEER and not target.on else name


def table(header: list[str], numeric: set[str], rows: list[list[str]]) -> str:
    """Pads the cells, so that the table also reads well in a terminal."""
    columns = []
    for title, *cells in zip(header, *rows, strict=True):
        width = max(map(len, [title, *cells]))
        pad, rule = (str.rjust, ":") if title in numeric else (str.ljust, "-")
        columns.append([pad(title, width), rule.rjust(width, "-"), *(pad(c, width) for c in cells)])
    return "\n".join(f"| {' | '.join(line)} |" for line in zip(*columns, strict=True))
