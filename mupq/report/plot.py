"""Cycles against memory, as SVG: a panel for each operation and a point for each variant."""

import math
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape

from mupq.ct.standing import CHECKED, CLAIMED, UNCHECKED, UNSAFE
from mupq.report.figures import Group, Row
from mupq.results.record import Record

ON_SCREEN, IN_PRINT = 440, 320
"""The width of a panel. The narrower keeps its letters legible when scaled to a page."""
LEFT, RIGHT, TOP, BOTTOM = 56, 16, 58, 308
CHARACTER_WIDTH, LINE_HEIGHT, LEGEND_CHARACTER_WIDTH = 7.1, 13, 5.7
INK, GRID, BLUE, ORANGE, GREY = "#24292f", "#e4e7eb", "#0b5cad", "#b3590a", "#6e7781"
STYLES = {
    CHECKED: (BLUE, BLUE),
    CLAIMED: (BLUE, BLUE),
    UNCHECKED: (GREY, GRID),
    UNSAFE: (ORANGE, "white"),
}
"""The line and the fill of a point."""
MEANINGS = {
    UNSAFE: "Hollow points are unsafe for secret keys.",
    UNCHECKED: "Grey points are unchecked.",
}

Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""


@dataclass(frozen=True)
class Memory:
    """What the cycles are plotted against."""

    name: str
    label: str
    of: Callable[[Record], int | None]

    @property
    def mark(self) -> str:
        """Every such plot has this near its start."""
        return f" against {self.name}</title>"


RAM = Memory("RAM", "stack and static data", lambda record: record.working_bytes)
FLASH = Memory("flash", "flash of the operation linked alone", lambda record: record.flash_bytes)
MEMORIES = RAM, FLASH


@dataclass(frozen=True)
class Point:
    name: str
    size: int
    cost: int
    constant_time: str


@dataclass(frozen=True)
class Axis:
    """A logarithmic scale from `low` to `high`, drawn from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    @classmethod
    def around(cls, values: Sequence[int], margin: float, start: float, end: float) -> "Axis":
        return cls(min(values) / margin, max(values) * margin, start, end)

    def place(self, value: float) -> float:
        share = math.log(value / self.low) / math.log(self.high / self.low)
        return round(self.start + share * (self.end - self.start), 1)

    def ticks(self) -> list[float]:
        """Round values, as far apart as still leaves three."""
        for steps in ((1, 2, 5), (1, 1.5, 2, 3, 5, 7), (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9)):
            values = (step * 10.0**power for power in range(13) for step in steps)
            ticks = [value for value in values if self.low <= value <= self.high]
            if len(ticks) >= 3:
                break
        return ticks


def _short(value: float) -> str:
    size, suffix = next(
        (s, x) for s, x in ((1e9, "G"), (1e6, "M"), (1e3, "k"), (1, "")) if value >= s
    )
    return f"{value / size:g}{suffix}"


def _text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" {attributes}>{escape(words)}</text>'


def _line(x1: float, y1: float, x2: float, y2: float, colour: str = GRID) -> str:
    return f'<path d="M{x1:g} {y1:g}L{x2:g} {y2:g}" stroke="{colour}"/>'


def _overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _label_box(x: float, y: float, name: str, taken: list[Box], frame: Box) -> Box:
    """The nearest place beside a point that is inside the frame and covers nothing."""
    width = CHARACTER_WIDTH * len(name)
    boxes = [
        (left, top, left + width, top + LINE_HEIGHT)
        for shift in sorted(range(-12, 13), key=abs)
        for top in [y + (shift - 0.5) * LINE_HEIGHT]
        for left in (x + 9, x - 9 - width)
    ]

    near = [box for box in taken if box[0] < x + 9 + width and x - 9 - width < box[2]]

    def is_free(box: Box) -> bool:
        inside = frame[0] <= box[0] and frame[1] <= box[1]
        inside = inside and box[2] <= frame[2] and box[3] <= frame[3]
        return inside and not any(_overlap(box, other) for other in reversed(near))

    return next(filter(is_free, boxes), boxes[0])


def _panel(frame: Box, title: str, memory: Memory, points: Sequence[Point]) -> list[str]:
    left, top, right, bottom = frame
    across = Axis.around([point.size for point in points], 1.8, left, right)
    up = Axis.around([point.cost for point in points], 1.25, bottom, top)
    middle = 'text-anchor="middle"'
    parts = [
        _text(left, top - 10, title, 'font-weight="bold"'),
        _text((left + right) / 2, bottom + 34, f"{memory.label}, in bytes", middle),
    ]
    for tick in across.ticks():
        x = across.place(tick)
        parts += [_line(x, top, x, bottom), _text(x, bottom + 16, _short(tick), middle)]
    for tick in up.ticks():
        y = up.place(tick)
        parts += [
            _line(left, y, right, y),
            _text(left - 6, y + 4, _short(tick), 'text-anchor="end"'),
        ]
    places = [(across.place(point.size), up.place(point.cost), point) for point in points]
    taken: list[Box] = [(x - 5, y - 5, x + 5, y + 5) for x, y, _ in places]
    for x, y, point in sorted(places, key=lambda place: place[1]):
        colour, fill = STYLES[point.constant_time]
        box = _label_box(x, y, point.name, taken, frame)
        taken.append(box)
        edge, anchor = (box[0], "start") if box[0] > x else (box[2], "end")
        if not box[1] <= y <= box[3]:
            parts.append(_line(x, y, edge, box[3] - 6, colour))
        tip = escape(f"{point.name}: {point.cost:,} with {point.size:,} bytes")
        parts += [
            f'<circle cx="{x:g}" cy="{y:g}" r="4" fill="{fill}" stroke="{colour}">'
            f"<title>{tip}</title></circle>",
            _text(edge, box[3] - 3, point.name, f'fill="{colour}" text-anchor="{anchor}"'),
        ]
    return parts


def _point(row: Row, record: Record | None, unit: str, memory: Memory) -> list[Point]:
    summary = getattr(record, unit, None)
    size = record and record.has_figures and memory.of(record)
    return [Point(row.variant, size, summary.mean, row.constant_time)] if summary and size else []


def svg(group: Group, scheme: str, memory: Memory = RAM, panel: int = ON_SCREEN) -> str:
    """Empty if the group has nothing to show for the scheme."""
    rows = [row for row in group.rows if row.scheme == scheme and not row.fails]
    counted = any(record.instructions for row in rows for record in row.whole)
    unit = "instructions" if counted else "cycles"
    panels = {
        name: points
        for name in ("sign", "verify", "encaps", "decaps")
        if (points := [p for row in rows for p in _point(row, row.records.get(name), unit, memory)])
    }
    if not panels:
        return ""
    width, title = 2 * panel, f"{scheme} on {group.title}: {unit} against {memory.name}"
    shown = {point.constant_time for points in panels.values() for point in points}
    meanings = [meaning for words, meaning in MEANINGS.items() if words in shown]
    legend = " ".join([*meanings, "Both scales are logarithmic.", group.source])
    lines = textwrap.wrap(legend, int((width - LEFT) / LEGEND_CHARACTER_WIDTH))
    *baselines, height = (BOTTOM + 52 + LINE_HEIGHT * n for n in range(len(lines) + 1))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'role="img" font-family="sans-serif" font-size="12" fill="{INK}">',
        f"<title>{escape(title)}</title>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
        _text(LEFT, 22, title, 'font-size="15" font-weight="bold"'),
        *(_text(LEFT, y, lines[n], 'font-size="10.5"') for n, y in enumerate(baselines)),
    ]
    for index, (operation, points) in enumerate(panels.items()):
        frame = index * panel + LEFT, TOP, (index + 1) * panel - RIGHT, BOTTOM
        parts += _panel(frame, f"{operation}, in {unit}", memory, points)
    return "\n".join([*parts, "</svg>\n"])
