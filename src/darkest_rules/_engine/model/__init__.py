"""What both games take, ask and report."""
