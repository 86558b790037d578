"""Compare the SameGame vector environment of several builds, in one run.

Each build is a folder that holds a `tilefall` package. The builds take turns, each in a process of
its own, to play the games of `steps.py`. They must all earn the same points.
"""

import argparse
import multiprocessing
import statistics
import sys
from pathlib import Path


def measure(build: Path, boards: int, steps: int) -> tuple[float, float]:
    """Return the points and the steps a second of one build, as the median of five timings."""
    sys.path.insert(0, str(build))
    import steps as benchmark

    import tilefall

    if Path(tilefall.__file__).parents[1] != build:
        raise ImportError(f"tilefall came from {tilefall.__file__}, and not from {build}")
    recording = benchmark.record(boards, steps)
    seconds = statistics.median(benchmark.time_vector(recording) for _ in range(5))
    return recording.points, sum(len(actions) for _, actions in recording.episodes) / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", type=Path, nargs="+", help="the first is the baseline")
    parser.add_argument("--boards", type=int, default=1024)
    parser.add_argument("--steps", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    builds = [build.resolve() for build in options.builds]
    jobs = [(build, options.boards, options.steps) for build in builds] * options.rounds
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        results = pool.starmap(measure, jobs, chunksize=1)
    if len({points for points, _ in results}) > 1:
        sys.exit("the builds played different games")
    rates = [[rate for _, rate in results[index :: len(builds)]] for index in range(len(builds))]
    for build, own in zip(builds, rates, strict=True):
        median = statistics.median(own)
        ratio = median / statistics.median(rates[0])
        print(f"{median:12,.0f} steps/s ({min(own):,.0f} to {max(own):,.0f}) {ratio:6.3f}x {build}")


if __name__ == "__main__":
    main()
