"""Reference data that a host can show: the six conditions inside the house (H17)."""

from darkest_rules._records import report


@report
class Law:
    """One of the things that are always so inside the house."""

    id: str
    text: str


LAWS = (
    Law("sealed", "Nothing passes or breaks the outer doors, windows and walls."),
    Law("sleep", "Whoever sleeps here suffers a mental attack of Rating 5."),
    Law("outside", "Any attempt to reach the world outside reaches the house."),
    Law("between", "Magic or machines used to reach another character reach the house too."),
    Law(
        "restoring",
        "The house puts back what is broken, ruined or moved, and many of its inhabitants with it. "
        "It does not do so for the characters' belongings.",
    ),
    Law("tongues", "Every language is understood."),
)
"""The six conditions inside the house."""

SLEEP_RATING = 5
