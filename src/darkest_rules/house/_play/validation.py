"""Whether a paused state makes sense, so that a damaged save is refused and cannot crash later."""

from darkest_rules._engine.model.ids import require_known
from darkest_rules._records import require_distinct
from darkest_rules.errors import invalid
from darkest_rules.house._model.pending import (
    CHAIN,
    DEFENCES,
    HARMFUL,
    Calling,
    Chaining,
    Choosing,
    Harming,
    Owed,
    Purpose,
    Rolling,
)

from .draft import Draft
from .pauses import prompts_of, stale_parts


def check_owed(draft: Draft, owed: Owed) -> None:
    """Refuse a state that owes what no game could, with the path of the fault."""
    state = draft.state
    pcs, npcs = {pc.id: pc for pc in state.characters}, {npc.id: npc for npc in state.npcs}
    for index, who in enumerate(owed.waking):
        require_known(who, pcs, "character", f".owed.waking[{index}]")
    for index, outcome in enumerate(owed.outcomes):
        require_known(outcome.who, pcs, "character", f".owed.outcomes[{index}].who")
        require_known(outcome.stakes.npc, npcs, "NPC", f".owed.outcomes[{index}].stakes.npc")
        if outcome.stakes.purpose not in DEFENCES:
            raise invalid(
                "only a defence can wait behind a prompt", f".owed.outcomes[{index}].stakes.purpose"
            )
    if owed.until is not None and owed.until < state.clock:
        raise invalid(f"time cannot pass back to minute {owed.until}", ".owed.until")

    pause = owed.pause
    named = _named(owed)
    for who in named:
        require_known(who, pcs, "character", ".owed.pause")
    if isinstance(pause, Rolling | Calling | Harming):
        require_distinct(named, "checks", ".owed.pause")
        require_known(pause.stakes.npc, npcs, "NPC", ".owed.pause.stakes.npc")
    if not _parts_agree(owed, len(named)) or stale_parts(draft, pause) or not prompts_of(draft, pause):
        raise invalid("the game could not be waiting for this", ".owed.pause")


def _named(owed: Owed) -> list[str]:
    pause = owed.pause
    if isinstance(pause, Rolling):
        return [attempt.who for attempt in pause.attempts]
    if isinstance(pause, Calling):
        return [offer.who for offer in pause.offers]
    return [] if isinstance(pause, Chaining) else [pause.who]


def _parts_agree(owed: Owed, checks: int) -> bool:
    pause = owed.pause
    if isinstance(pause, Choosing | Chaining):
        return (
            not owed.outcomes and not owed.dropping and (owed.acted == CHAIN) == isinstance(pause, Chaining)
        )
    purpose = pause.stakes.purpose
    if isinstance(pause, Harming):
        return purpose in HARMFUL and pause.blow.taken == (purpose in DEFENCES)
    if purpose is Purpose.DEATH and owed.until is None:
        return False
    # Only a check to stay up comes in the middle of other outcomes, and only some are made in groups.
    return (purpose is Purpose.STAY_UP or not owed.outcomes) and (
        checks == 1 or purpose is Purpose.ACTION or purpose in DEFENCES
    )
