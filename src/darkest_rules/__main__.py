"""``python -m darkest_rules``."""

from ._cli import main

raise SystemExit(main())
