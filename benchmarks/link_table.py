"""How long the link table of a project takes, and how much memory.

python benchmarks/link_table.py PROJECT [.csv|.xlsx]

`scale.py` makes projects of any size.
"""

import resource
import sys
import tempfile
import time
from pathlib import Path

from common import report, seconds

import wordweft

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "links" + (sys.argv[2] if len(sys.argv) > 2 else ".csv"))
        wall = seconds(lambda: print(*wordweft.export(sys.argv[1], path, format="link-table")))
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        report("Link table", f"{wall:.1f} s, {time.process_time():.1f} s of CPU, {memory:.0f} MB")
        report("Its file", f"{path.stat().st_size / 1e6:.0f} MB")
