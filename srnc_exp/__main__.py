"""`python -m srnc_exp`."""

import sys

from srnc_exp.commands.main import main

if __name__ == "__main__":
    sys.exit(main())
