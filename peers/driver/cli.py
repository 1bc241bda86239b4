"""The command: build, check, time in alternating rounds, report."""

import argparse
import math

from . import agreement, build, inputs, plan, report, targets
from .endomul import Endomul
from .peers import Peers
from .system import Failure, cpu_name, note
from .timing import Timing, best_of


def main() -> int:
    options = _options()
    try:
        print(_benchmark(options))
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
    add("--rounds", type=int, default=5, metavar="N", help="default: %(default)s")
    add("--seconds", type=float, default=0.2, metavar="S", help="per row and round (%(default)s)")
    add("--peers-only", action="store_true", help="neither build nor run endomul")
    add("--json", action="store_true", help="print one JSON object instead of Markdown")
    options = parser.parse_args()
    if options.rounds < 1 or not 0 < options.seconds < math.inf:
        parser.error("--rounds and --seconds must be positive")
    return options


def _benchmark(options: argparse.Namespace) -> str:
    peers = Peers(build.peers())
    ours = None if options.peers_only else Endomul(build.endomul())
    goals = targets.load()
    curves = plan.make(options.curve, goals, peers, ours)

    note("Checking that the products agree.")
    cases = {curve: inputs.cases(curve, peers, ours) for curve in curves}
    for curve, methods in curves.items():
        agreement.check(curve, cases[curve], peers, ours, methods)

    # Alternating spreads a slow spell of the machine over both sides.
    samples: list[Timing] = []
    for number in range(1, options.rounds + 1):
        note(f"Round {number} of {options.rounds}.")
        for curve, methods in curves.items():
            samples += peers.time(curve, "mul", cases[curve], options.seconds)
            if ours:
                for method in methods:
                    samples += ours.time(curve, method, options.seconds)

    order = list(curves)
    timings = sorted(best_of(samples), key=lambda t: (order.index(t.subject.curve), t.ns))
    outcomes = [goal.judge(timings) for goal in goals if ours and goal.curve in curves]
    write = report.as_json if options.json else report.as_markdown
    return write(cpu_name(), timings, outcomes)
