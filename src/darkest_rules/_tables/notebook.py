"""A result's tables as HTML, with no colours or fonts, so that a notebook's own theme applies."""

from html import escape

from darkest_rules._percent import percent
from darkest_rules.errors import printable

from .layout import SUMMARY, Cell, Row, table, table_names

_CAPTION = "caption-side:top;text-align:left;white-space:nowrap"
_MOST_ROWS = 20
_MOST_CHARACTERS = 80
# Jupyter typesets what lies between dollar signs, except within these classes.
_NO_MATHS = "tex2jax_ignore mathjax_ignore"


def as_html(result: object) -> str:
    """Each of a result's tables that has rows, the summary first. A long one is cut short."""
    names = sorted(table_names(result), key=lambda name: name != SUMMARY)
    tables = [(name, *table(result, name, _MOST_ROWS)) for name in names]
    cells = [cell for _, rows, _ in tables for row in rows for cell in row.values()]
    parts = [f"<p><b>{escape(type(result).__name__)}</b></p>"]
    if any(cell.interval for cell in cells):
        parts.append("<p>≈ marks an estimate, with its 95% interval in brackets.</p>")
    if any(cell.sampled for cell in cells):
        parts.append("<p>≈ marks what may be sampled. A chance is within the margin 19 times in 20.</p>")
    parts += [_table(name, rows, count) for name, rows, count in tables if rows]
    return f'<div class="{_NO_MATHS}">{"".join(parts)}</div>'


def _table(name: str, rows: list[Row], count: int) -> str:
    caption = name if len(rows) == count else f"{name}: the first {len(rows)} of {count:,}"
    head = "".join(f"<th>{column}</th>" for column in rows[0])
    body = "".join(f"<tr>{''.join(f'<td>{_shown(cell)}</td>' for cell in row.values())}</tr>" for row in rows)
    title = "" if name == SUMMARY else f'<caption style="{_CAPTION}">{caption}</caption>'
    return f'<table style="margin:0 0 1em">{title}<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def _shown(cell: Cell) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return escape(printable(value[:_MOST_CHARACTERS])) + ("…" if len(value) > _MOST_CHARACTERS else "")
    shown = _number(value, cell.is_chance)
    if cell.interval:
        low, high = (_number(end, cell.is_chance) for end in cell.interval)
        return f"≈&nbsp;{shown} ({low} to {high})"
    return f"≈&nbsp;{shown}" if cell.sampled else shown


def _number(value: float, is_chance: bool) -> str:
    if is_chance:
        return percent(value)
    if value % 1 == 0:
        return f"{value:,.0f}"
    return f"{value:.3g}" if abs(value) < 1 else f"{value:,.2f}"
