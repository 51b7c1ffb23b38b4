import argparse
import asyncio
import gc

from benchmarks.server.scenarios import SCENARIOS
from canfield_site.server.preflight import allow_many_sockets

MOST_SECONDS_PER_SCENARIO = 900


async def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description="Measures the server on loopback.")
    parser.add_argument("scenarios", nargs="*", help=f"any of {', '.join(SCENARIOS)}; default all")
    chosen = parser.parse_args().scenarios or list(SCENARIOS)
    if unknown := set(chosen) - set(SCENARIOS):
        parser.error(f"no such scenario: {', '.join(unknown)}")

    allow_many_sockets()
    # The bots' own collection pauses would be counted as the server's delay.
    gc.disable()
    for name in chosen:
        async with asyncio.timeout(MOST_SECONDS_PER_SCENARIO):
            await SCENARIOS[name]()
        gc.collect()


asyncio.run(main())
