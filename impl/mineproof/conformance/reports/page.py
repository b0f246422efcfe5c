"""The report as one HTML page that needs no network and runs no script."""

import math
from typing import NamedTuple

from mineproof.base.pages import render_page
from mineproof.conformance.ops import OPS
from mineproof.conformance.reports import wording
from mineproof.conformance.reports.results import Results
from mineproof_certificates.refusal import show

WIDTH, HEIGHT = 560, 220
SHORTEST_SECONDS = 0.001


class Plot(NamedTuple):
    """Hard cases solved against the time allowed for each, on a logarithmic axis."""

    points: str
    ticks: list[tuple[float, str]]
    solved: int
    cases: int
    width: int = WIDTH
    height: int = HEIGHT


def html_page(report: Results) -> str:
    """Everything that the solver wrote is escaped."""
    plot = solved_against_time(report) if report.timings else None
    return render_page(
        __package__, "page.html", report=report, wording=wording, plot=plot, ops=OPS, show=show
    )


def solved_against_time(report: Results) -> Plot:
    """A staircase that rises by one at the time that each solved case took."""
    times = sorted(timing.seconds for timing in report.timings if timing.status == "passed")
    low = round(math.log10(SHORTEST_SECONDS))
    high = max(math.ceil(math.log10(report.timeout)), low + 1)

    def across(seconds: float) -> float:
        share = (math.log10(max(seconds, SHORTEST_SECONDS)) - low) / (high - low)
        return round(WIDTH * min(share, 1), 1)

    def up(solved: int) -> float:
        return round(HEIGHT * (1 - solved / len(report.timings)), 1)

    corners = [(0.0, up(0))]
    for solved, seconds in enumerate(times):
        corners += [(across(seconds), up(solved)), (across(seconds), up(solved + 1))]
    corners.append((across(max([report.timeout, *times])), up(len(times))))
    ticks = [(across(10**power), f"{10**power:g} s") for power in range(low, high + 1)]
    return Plot(" ".join(f"{x},{y}" for x, y in corners), ticks, len(times), len(report.timings))
