"""What every process that a server starts has in common."""

import os
from pathlib import Path


def child_environment() -> dict[str, str]:
    # It finds this very package, whatever lies in the current directory. NumPy's threads would only idle.
    paths = filter(None, [str(Path(__file__).parents[2]), os.getenv("PYTHONPATH")])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths), "OPENBLAS_NUM_THREADS": "1"}
    # With this, each would leave files of metrics, which every scrape then reads.
    environment.pop("PROMETHEUS_MULTIPROC_DIR", None)
    return environment
