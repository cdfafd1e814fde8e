"""`python -m harmonium`."""

from harmonium.cli import main

raise SystemExit(main())
