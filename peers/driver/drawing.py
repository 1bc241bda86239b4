"""Draws bars as an SVG chart. This is the only file that needs matplotlib."""

import io
from dataclasses import dataclass
from itertools import accumulate

import matplotlib
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from .bars import Bar
from .operations import OPERATIONS
from .report import ratio

# Lengths are in points. GitHub scales the chart to the width of its README column.
COLUMN, MARGIN, HEADER, FOOTER = 296, 10, 40, 34
ROW, HEADING = 12, 20
CURVE_LABEL, PEER_LABEL = 66, 112
# Speed-ups above this get a panel and a scale of their own, or they would flatten the rest.
LARGE = 5

INK, FASTEST, SLOWER, LOSS = "#1f2328", "#0969da", "#9ec5f0", "#c2410c"


@dataclass(frozen=True)
class Panel:
    title: str
    bars: list[Bar]
    # The speed-up that fills the width.
    scale: float

    @property
    def height(self) -> int:
        return HEADING + ROW * len(self.bars)


def draw(machine: str, bars: list[Bar]) -> bytes:
    """The same bars give the same bytes. The background is opaque, for dark pages."""
    matplotlib.rcdefaults()
    # Text stays text, which keeps the file small.
    matplotlib.rc("svg", fonttype="none", hashsalt="endomul")
    fonts = ["Helvetica", "Arial", "DejaVu Sans"]
    matplotlib.rc("font", size=8, **{"sans-serif": fonts})
    matplotlib.rc("text", color=INK)

    columns = _columns(bars)
    width = 2 * (COLUMN + MARGIN)
    height = HEADER + max(sum(panel.height for panel in column) for column in columns) + FOOTER
    figure = Figure(figsize=(width / 72, height / 72), dpi=72)
    title = "endomul's speed-up over the fastest other library"
    _write(figure, MARGIN, height - 19, title, size=12, weight="bold")
    _write(figure, MARGIN, height - 32, machine)
    for number, column in enumerate(columns):
        top = height - HEADER
        for panel in column:
            _draw_panel(figure, panel, MARGIN + number * COLUMN, top)
            top -= panel.height

    keys = {"against the fastest": FASTEST, "against a slower one": SLOWER, "a loss": LOSS}
    handles = [Patch(color=colour, label=label) for label, colour in keys.items()]
    figure.legend(
        handles=handles, loc="lower right", ncols=len(keys), frameon=False, handlelength=1
    )
    _write(
        figure,
        MARGIN,
        19,
        "The line is at 1x. Both sides of a bar were timed in one run. Figures are rounded down.",
    )
    _write(figure, MARGIN, 8, "* The other library runs in variable time.")

    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    return svg.getvalue()


def _columns(bars: list[Bar]) -> list[list[Panel]]:
    """The panels run down two columns of about one height."""
    groups: dict[tuple[int, bool, bool, bool], list[Bar]] = {}
    for bar in bars:
        op, elsewhere = list(OPERATIONS).index(bar.ours.op), bar.rival.curve != bar.ours.curve
        groups.setdefault((op, not bar.ours.ct, elsewhere, bar.speedup > LARGE), []).append(bar)
    usual = max([1, *(bar.speedup for bar in bars if bar.speedup <= LARGE)])

    panels: list[Panel] = []
    for (_, _, elsewhere, large), group in sorted(groups.items()):
        ours, rival = group[0].ours, group[0].rival
        title = f"{OPERATIONS[ours.op].title}, {'constant' if ours.ct else 'variable'} time"
        if elsewhere:
            title = f"{title}, against {rival.curve.upper()}"
        if large:
            title += " (another scale)"
        scale = max(bar.speedup for bar in group) if large else usual
        panels.append(Panel(title, group, scale))
    half = sum(panel.height for panel in panels) / 2
    ends = accumulate(panel.height for panel in panels)
    cut = sum(end - panel.height / 2 <= half for end, panel in zip(ends, panels, strict=True))
    return [column for column in (panels[:cut], panels[cut:]) if column]


def _draw_panel(figure: Figure, panel: Panel, left: int, top: int) -> None:
    _write(figure, left, top - HEADING + 4, panel.title, weight="bold")
    width, height = figure.get_size_inches() * 72
    rows = len(panel.bars)
    box = (
        (left + CURVE_LABEL) / width,
        (top - panel.height) / height,
        (COLUMN - CURVE_LABEL - PEER_LABEL) / width,
        ROW * rows / height,
    )
    axes = figure.add_axes(box, xlim=(0, panel.scale), ylim=(rows - 0.5, -0.5))
    axes.set_axis_off()
    axes.axvline(1, color=INK, linewidth=0.8)
    gap = panel.scale / 40
    for row, bar in enumerate(panel.bars):
        lost = bar.speedup < 1
        colour = LOSS if lost else FASTEST if bar.fastest else SLOWER
        axes.barh(row, bar.speedup, height=0.75, color=colour)
        baseline = row + 0.24
        if bar.fastest:
            axes.text(-gap, baseline, bar.ours.curve, ha="right")
        label = f"{ratio(bar.speedup)} {_name(bar)}" + (", a loss" if lost else "")
        axes.text(max(bar.speedup, 1) + gap, baseline, label, color=LOSS if lost else INK)


def _name(bar: Bar) -> str:
    return bar.rival.library + ("" if bar.rival.ct else " *")


def _write(
    figure: Figure, x: int, y: int, text: str, size: int = 8, weight: str = "normal"
) -> None:
    points = figure.dpi_scale_trans
    figure.text(x / 72, y / 72, text, transform=points, size=size, weight=weight)
