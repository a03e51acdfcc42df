"""What both games share: the holder, prompts, policies, the log, undo and saves."""
