"""What a table is there to show, and whether our figures bear it out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from mupq.report.table import Cell, Table, number

TOLERANCE = 0.1
RULE = (
    "A claim is reproduced if none of our figures falls short of its published one by more than "
    f"{TOLERANCE:.0%}, and exceeded if besides most of them are better by more than that. Most "
    "claims are gains, in which both sides are our own code. Each table says where it is not "
    "like for like."
)


@dataclass(frozen=True)
class Claim:
    words: str
    """{} stands for the range of the published figures."""
    pairs: Sequence[Sequence[Cell]]
    """The published figure, and ours."""
    better: Literal["larger", "smaller", "neither"] = "larger"

    @property
    def statement(self) -> str:
        return self.words.format(span(self._side(0))) if self.pairs else self.words

    def _side(self, index: int) -> list[float]:
        return [value for pair in self.pairs if (value := number(pair[index])) is not None]

    def _lead(self, published: float, ours: float) -> float:
        """How far ours is ahead, as a share of the published figure."""
        excess = ours / published - 1
        return {"larger": excess, "smaller": -excess, "neither": -abs(excess)}[self.better]

    @property
    def verdict(self) -> str:
        ours = self._side(1)
        if not self.pairs:
            return "nothing to compare"
        if len(ours) < len(self.pairs):
            return "not measured"
        leads = list(map(self._lead, self._side(0), ours))
        figures = f": {span(ours)}" * ("{}" in self.words)
        if short := sum(lead < -TOLERANCE for lead in leads):
            return f"not reproduced in {short} of {len(leads)} figures{figures}"
        is_ahead = 2 * sum(lead > TOLERANCE for lead in leads) > len(leads)
        return ("exceeded" if is_ahead else "reproduced") + figures


Reproduction = tuple[Table, Claim]


def span(values: Iterable[float]) -> str:
    ordered = sorted(values)
    ends = (
        f"{x:,.0f}" if x == round(x) and x > 9 else f"{x:.2f}" for x in (ordered[0], ordered[-1])
    )
    return " to ".join(dict.fromkeys(ends))
