"""What `analyze` has found out about a position, and how it says that."""

import sys
from dataclasses import dataclass

from mineproof.analysis import (
    Analysis,
    Weightings,
    heatmap,
    report,
)
from mineproof.analysis.flags import DoubtfulFlags
from mineproof.analysis.picture import NO_ADVICE, Advice, Picture
from mineproof.cli import options
from mineproof.solving import Unknown
from mineproof.strategy import report as best_report
from mineproof.strategy.advice import BestPlay
from mineproof_spec import Position


@dataclass
class Findings:
    """All that the command has found out about a position that has a solution."""

    position: Position
    analysis: Analysis
    advice: Advice
    flags: DoubtfulFlags | Unknown
    weights: Weightings | None = None
    best: BestPlay | None = None

    def picture(self, most: tuple[int, int]) -> Picture:
        """A picture of up to so many rows and columns."""
        flags = () if isinstance(self.flags, Unknown) else self.flags.unproven
        best = best_report.marks(self.best) if self.best else NO_ADVICE
        return Picture(
            self.position, self.analysis, most, advice=self.advice, best=best, unproven_flags=flags
        )


def say_in_json(findings: Findings) -> None:
    """The findings for a program."""
    if isinstance(findings.analysis.probabilities, Unknown):
        options.note(f"no count and no chances, as {findings.analysis.probabilities.why}")
    more: dict[str, object] = {}
    if findings.flags != DoubtfulFlags():
        flags = findings.flags
        more["unproven_flags"] = None if isinstance(flags, Unknown) else flags.unproven
    if findings.best:
        more["best"] = best_report.as_json(findings.best, findings.position, findings.analysis)
    sys.stdout.writelines(report.json_pieces(findings.analysis, findings.weights, more))
    print()


def say_in_text(findings: Findings) -> None:
    """The heat map, in colour on a terminal, and the findings under it."""
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    shades = heatmap.SHADES if unicode else heatmap.ASCII_SHADES
    lines = heatmap.heat_map(findings.picture(heatmap.LARGEST), shades)
    if sys.stdout.isatty():
        from rich.console import Console
        from rich.text import Text

        Console(soft_wrap=True).print(*(Text.assemble(*line) for line in lines), sep="\n")
    else:
        print(*("".join(piece.text for piece in line) for line in lines), sep="\n")
    summary = report.summary(findings.position, findings.analysis)
    print("", *summary, *report.on_flags(findings.flags), sep="\n")
    if findings.weights is not None:
        print("", *report.comparison(findings.weights), sep="\n")
    if findings.best:
        print("", *best_report.summary(findings.best, findings.analysis), sep="\n")
