"""`python -m mupq` is `pqmcu`."""

import sys

from mupq.cli import main

sys.exit(main())
