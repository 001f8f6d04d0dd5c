"""Starts Wordweft, as the `wordweft` command does."""

import sys

from wordweft_app.shell.entry import main

if __name__ == "__main__":
    sys.exit(main())
