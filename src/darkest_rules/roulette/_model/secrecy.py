"""What is kept from whom. Views and text both ask here."""

from darkest_rules._engine.model.speakers import Speaker

from .prompts import DevilPrompt


def may_see(viewer: Speaker, prompt: object) -> bool:
    """Whether a prompt is shown to this viewer.

    The Devil's is for the GM alone. The GM also throws for the empty seat, but everyone watches that.
    """
    return viewer.is_gm or not isinstance(prompt, DevilPrompt)
