"""Compares methods of evolution at equal cost, with a Ray task for each run.

pip install ray
python sweep_with_ray.py --out sweep                  # on this machine's cores
python sweep_with_ray.py --out sweep --address auto   # on a cluster that has urlab installed

A run depends only on its settings and its seed, so the files are the same wherever it ran.
"""

import argparse
import itertools
import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import urlab

Job = tuple[str, str, int, int]
Files = dict[str, bytes]


def evolve(method: str, rules: str, budget: int, seed: int) -> Files:
    """Returns the run's files, so that the machines need no shared disk."""
    with TemporaryDirectory() as folder:
        run = Path(folder, "run")
        urlab.run(
            "evolve", method=method, rules=rules, budget=budget, seed=seed, threads=1, out=run
        )
        return {file.name: file.read_bytes() for file in run.iterdir()}


def on_ray(jobs: list[Job], address: str) -> Iterator[Files]:
    if address == "local":
        # Ray then listens only on this machine, and reports nothing to its makers.
        os.environ |= {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}
    import ray

    ray.init(address, include_dashboard=False)
    task = ray.remote(evolve)
    for result in [task.remote(*job) for job in jobs]:
        yield ray.get(result)


def main() -> None:
    parser = argparse.ArgumentParser(description="Compares methods of evolution on Ray.")
    parser.add_argument("--out", type=Path, required=True, help="the folder for the runs")
    parser.add_argument("--methods", nargs="+", default=["paired", "round-robin", "cma"])
    parser.add_argument("--replicates", type=int, default=8)
    parser.add_argument("--budget", type=int, default=1_000_000, help="games for each run")
    parser.add_argument("--rules", default="finkel")
    parser.add_argument("--address", default="local", help="Ray's; none for one process")
    options = parser.parse_args()

    def folder_of(job: Job) -> Path:
        return Path(options.out, job[0], f"seed-{job[3]}")

    seeds = range(1, options.replicates + 1)
    jobs = [
        (name, options.rules, options.budget, seed) for name in options.methods for seed in seeds
    ]
    # A sweep that was stopped goes on with the runs that it lacks.
    jobs = [job for job in jobs if not folder_of(job).exists()]
    is_alone = options.address == "none"
    results = itertools.starmap(evolve, jobs) if is_alone else on_ray(jobs, options.address)
    for job, files in zip(jobs, results, strict=True):
        folder = folder_of(job)
        draft = folder.with_suffix(".part")
        draft.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (draft / name).write_bytes(content)
        draft.rename(folder)

    report = urlab.run("report", options.out, out=options.out / "report.html")
    for group in report["groups"]:
        print(f"{group['name']}: wins {group['win_rate']:.1%} against {report['against']}")
    for test in report["comparisons"]:
        print(f"{' v '.join(test['groups'])}: A12 {test['a12']:.2f}, p {test['p_holm']:.3g}")


if __name__ == "__main__":
    main()
