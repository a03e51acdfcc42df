"""The track and the conditions, drawn from the tables that the game itself reads."""

from math import hypot

from darkest_rules.house import HOUSE_ACTIONS, Condition
from darkest_rules.house._play.house_effects import EFFECTS, active_pcs, wounded_npcs
from darkest_rules.house._rules.conditions import TRANSITIONS

Point = tuple[float, float]

_NEEDS = {None: "always", wounded_npcs: "if an NPC is hurt", active_pcs: "if a PC is active"}
_PLACES = {
    Condition.ACTIVE: (130, 40),
    Condition.DYING: (490, 40),
    Condition.DEAD: (680, 40),
    Condition.STABLE: (310, 230),
    Condition.ESCAPED: (56, 230),
}


def _svg(height: int, parts: list[str]) -> str:
    head = '<marker id="head" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" '
    head += 'orient="auto"><path d="M0 0L8 4L0 8z"/></marker>'
    body = head + "".join(parts)
    return f'<svg viewBox="0 0 740 {height}" fill="currentColor" text-anchor="middle">{body}</svg>'


def _box(x: float, y: float, width: int, height: int) -> str:
    return (
        f'<rect x="{x - width / 2}" y="{y - height / 2}" width="{width}" height="{height}" rx="8" '
        'fill-opacity="0.06" stroke="currentColor"/>'
    )


def _text(x: float, y: float, words: str, style: str = 'font-size="13"') -> str:
    return f'<text x="{x}" y="{y}" dominant-baseline="central" {style}>{words}</text>'


def _arrow(start: Point, end: Point, size: Point) -> str:
    """From the edge of a box of this size at ``start`` to that of one at ``end``."""
    (x, y), (dx, dy) = start, (end[0] - start[0], end[1] - start[1])
    inside = min(side / 2 / abs(span) for side, span in zip(size, (dx, dy), strict=True) if span)
    line = f"M{x + dx * inside} {y + dy * inside}l{dx * (1 - 2 * inside)} {dy * (1 - 2 * inside)}"
    return f'<path d="{line}" stroke="currentColor" stroke-width="1.3" marker-end="url(#head)"/>'


def track() -> str:
    """The actions in a ring: along the top, and back along the bottom."""
    half = len(HOUSE_ACTIONS) // 2
    columns = [66 + 152 * n for n in range(half)]
    places = [(x, 42) for x in columns] + [(x, 162) for x in reversed(columns)]
    parts = [_text(columns[0] + 36, 102, "new lap")]
    for action, (x, y), following in zip(HOUSE_ACTIONS, places, places[1:] + places[:1], strict=True):
        parts += [
            _box(x, y, 126, 78),
            _text(x, y - 21, f"{action.number} {action.effect}", 'font-size="15" font-weight="bold"'),
            _text(x, y + 2, _NEEDS[EFFECTS[action.effect].reach]),
            _text(x, y + 22, f"{action.kind} attack {action.rating}" if action.kind else ""),
            _arrow((x, y), following, (126, 78)),
        ]
    return _svg(204, parts)


def conditions() -> str:
    """Each condition, and an arrow for each way in which the rules change it."""
    parts = []
    for condition in Condition:
        x, y = _PLACES[condition]
        parts += [_box(x, y, 100, 44), _text(x, y, condition, 'font-size="15" font-weight="bold"')]
    pairs = {(before, after) for (before, _), after in TRANSITIONS.items()}
    for (before, turn), after in TRANSITIONS.items():
        (x, y), (x2, y2) = _PLACES[before], _PLACES[after]
        length = hypot(x2 - x, y2 - y)
        across, down = (y2 - y) / length, (x - x2) / length  # to the arrow's left
        gap = 7 if (after, before) in pairs else 0
        start, end = (x + gap * across, y + gap * down), (x2 + gap * across, y2 + gap * down)
        label = (start[0] + end[0]) / 2 + 38 * across, (start[1] + end[1]) / 2 + 12 * down
        parts += [_arrow(start, end, (110, 54)), _text(*label, turn)]
    return _svg(260, parts)
