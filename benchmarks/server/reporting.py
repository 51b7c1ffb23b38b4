from collections.abc import Sequence
from statistics import median, quantiles


def report(what: str, figure: str) -> None:
    print(f"{what:<72}{figure}", flush=True)


def percentiles(delays: Sequence[float]) -> str:
    return f"median {median(delays):.0f} ms, p99 {quantiles(delays, n=100)[98]:.0f} ms, worst {max(delays):.0f} ms"
