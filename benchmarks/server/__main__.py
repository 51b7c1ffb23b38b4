import argparse
import asyncio
import gc
import resource

from benchmarks.server.scenarios import SCENARIOS

MOST_SECONDS_A_SCENARIO = 900


async def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description="Measures the server on loopback.")
    parser.add_argument("scenarios", nargs="*", help=f"any of {', '.join(SCENARIOS)}; default all")
    chosen = parser.parse_args().scenarios or list(SCENARIOS)
    if unknown := set(chosen) - set(SCENARIOS):
        parser.error(f"no such scenario: {', '.join(unknown)}")

    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    # The bots' own collection pauses would be counted as the server's delay.
    gc.disable()
    for name in chosen:
        async with asyncio.timeout(MOST_SECONDS_A_SCENARIO):
            await SCENARIOS[name]()
        gc.collect()


asyncio.run(main())
