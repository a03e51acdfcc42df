"""Where tables differ."""

from darkest_rules._records import record


@record(kw_only=True)
class Rulings:
    """Options for the rules. All are off by default, and all but the first go beyond the sheet."""

    house_wins_ties: bool = False
    """The house also acts when its die equals the higher kept die (H3)."""

    wounds_give_bane: bool = False
    """A PC with any wound has one Bane on every check, and never on damage."""

    death_needs_grave_wound: bool = False
    """A PC who goes down is stable at once, unless their worst wound is above their Rating."""

    massive_wound_fells_npc: bool = False
    """One wound of at least an NPC's Rating plus 3 kills it."""

    survival_lifts_doom: bool = False
    """Surviving a death check removes one Doom."""

    partial_successes: bool = False
    """A failed check whose kept dice match is reported as partial."""

    special_successes: bool = False
    """A check that one kept die alone would have passed is special; on an attack it doubles the wound."""


DEFAULT_RULINGS = Rulings()
