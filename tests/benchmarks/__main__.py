"""Run the benchmarks: `python -m tests.benchmarks [dice] [posts] [fights] [site]`.

Each prints its figures beside its targets. The exit status is 1 if a target is missed.
"""

import importlib
import sys

from tests.benchmarks import measuring

for name in sys.argv[1:] or ("dice", "posts", "fights", "site"):
    print(f"\n## {name}\n")
    importlib.import_module(f"tests.benchmarks.{name}").run()
sys.exit(bool(measuring.missed))
