"""The command: build, check, time in alternating rounds, report."""

import argparse
import math

from . import agreement, build, cross, inputs, plan, report, targets
from .endomul import Endomul
from .operations import OPERATIONS
from .peers import Peers
from .system import Failure, cpu_name, note
from .timing import Timing, best_of


def main() -> int:
    options = _options()
    try:
        print(
            cross.benchmark(options.target, options.rounds)
            if options.target
            else _benchmark(options)
        )
    except Failure as failure:
        note(f"error: {failure}")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="peers/run",
        description="Times endomul beside other libraries, after checking that all agree.",
        epilog="Set ENDOMUL to the path of an endomul binary to time it instead of building one.",
    )
    add = parser.add_argument
    add(
        "--curve",
        action="append",
        default=[],
        type=str.lower,
        metavar="C",
        help="a curve's name; may be repeated (default: all with a target or a peer)",
    )
    add(
        "--op",
        action="append",
        default=[],
        choices=OPERATIONS,
        metavar="OP",
        help="one of %(choices)s; may be repeated (default: all)",
    )
    add("--rounds", type=int, default=5, metavar="N", help="default: %(default)s")
    add("--seconds", type=float, default=0.2, metavar="S", help="per row and round (%(default)s)")
    add("--peers-only", action="store_true", help="neither build nor run endomul")
    add("--json", action="store_true", help="print one JSON object instead of Markdown")
    add("--target", choices=cross.TARGETS, help="another processor; it takes only --rounds")
    options = parser.parse_args()
    if options.target and (options.curve or options.op or options.peers_only or options.json):
        parser.error("--target takes no other option but --rounds")
    if options.rounds < 1 or not 0 < options.seconds < math.inf:
        parser.error("--rounds and --seconds must be positive")
    return options


def _benchmark(options: argparse.Namespace) -> str:
    peers = Peers(build.peers())
    ours = None if options.peers_only else Endomul(build.endomul())
    goals = targets.load()
    steps = plan.make(options.curve, options.op, goals, peers, ours)

    note("Checking that the results agree.")
    curves = dict.fromkeys(step.curve for step in steps)
    counts = {curve: max(s.op.timed for s in steps if s.curve == curve) for curve in curves}
    lines = {curve: inputs.lines(curve, count, peers, ours) for curve, count in counts.items()}
    cases = {step: step.op.cases(lines[step.curve]) for step in steps}
    for step in steps:
        agreement.check(step, cases[step], peers, ours)

    # Alternating spreads a slow spell of the machine over both sides.
    samples: list[Timing] = []
    for number in range(1, options.rounds + 1):
        note(f"Round {number} of {options.rounds}.")
        for step in steps:
            if step.with_peers:
                samples += peers.time(step.curve, step.op, cases[step], options.seconds)
            if ours:
                for method in step.methods:
                    samples += ours.time(step.curve, step.op, method, options.seconds)

    order = [(step.curve, step.op.name) for step in steps]
    timings = best_of(samples)
    timings.sort(key=lambda t: (order.index((t.subject.curve, t.subject.op)), t.ns))
    contests = {(step.curve, step.op.name) for step in steps if ours and step.with_peers}
    outcomes = [goal.judge(timings) for goal in goals if (goal.curve, goal.op) in contests]
    write = report.as_json if options.json else report.as_markdown
    return write(report.Run(cpu_name(), timings, outcomes))
