"""``darkest-rules schema``."""

import json
from argparse import Namespace

from darkest_rules.bridge import schema


def run(_: Namespace) -> None:
    """Print the bridge's JSON Schema."""
    print(json.dumps(schema(), indent=1))
