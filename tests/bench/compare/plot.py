"""The comparison's panels as one SVG."""

from dataclasses import dataclass
from html import escape
from statistics import median

PANEL_WIDTH, BAR_PITCH, COLUMNS = 430, 29, 2
LEFT, WIDTH = 135, 225
OURS, THEIRS = "#009e73", "#8b95a1"


@dataclass
class Bars:
    """A bar for the median of each name's runs, and a dot for each run."""

    title: str
    runs: dict[str, list[float]]

    def marks(self) -> str:
        scale = WIDTH / (max(max(runs) for runs in self.runs.values()) or 1)
        marks = ""
        for row, (name, runs) in enumerate(self.runs.items()):
            y, value = 52 + BAR_PITCH * row, median(runs)
            marks += (text(LEFT - 8, y + 4, name, "end")
                      + f'<rect x="{LEFT}" y="{y - 10}" width="{max(value, 0) * scale:.1f}" height="20" '
                      + f'fill="{OURS if name.startswith("snakepit") else THEIRS}"/>'
                      + "".join(f'<circle cx="{LEFT + run * scale:.1f}" cy="{y}" r="2"/>' for run in runs)
                      + text(LEFT + max(runs) * scale + 8, y + 4, shown(value)))
        return marks


@dataclass
class Curve:
    """A value against seconds, from zero."""

    title: str
    points: list[tuple[float, float]]

    def marks(self) -> str:
        seconds, top = self.points[-1][0], max(value for _, value in self.points)
        points = " ".join(f"{LEFT + WIDTH * at / seconds:.1f},{115 - 70 * value / top:.1f}"
                          for at, value in self.points)
        return (f'<path d="M{LEFT} 40V115h{WIDTH}" fill="none" stroke="{THEIRS}"/>'
                f'<polyline points="{points}" fill="none" stroke="{OURS}" stroke-width="2"/>'
                + text(LEFT - 8, 49, shown(top), "end") + text(LEFT - 8, 119, "0", "end")
                + text(LEFT + WIDTH, 131, f"{seconds:.0f} s", "end"))


Panel = Bars | Curve


def shown(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'


def svg(panels: list[Panel]) -> str:
    most_bars = max([4, *(len(panel.runs) for panel in panels if isinstance(panel, Bars))])
    panel_height = 49 + BAR_PITCH * most_bars
    width, height = COLUMNS * PANEL_WIDTH, -(-len(panels) // COLUMNS) * panel_height + 25
    groups = "".join(
        f'<g transform="translate({index % COLUMNS * PANEL_WIDTH} {index // COLUMNS * panel_height})">'
        f'<g font-weight="bold">{text(15, 26, panel.title)}</g>{panel.marks()}</g>\n'
        for index, panel in enumerate(panels))
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
            f'font-family="sans-serif" font-size="13" fill="#1f2328">\n'
            f'<rect width="{width}" height="{height}" fill="white"/>\n{groups}'
            f'{text(15, height - 10, "Bars are medians, and dots are single runs.")}\n</svg>\n')
