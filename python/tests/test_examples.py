import re
import subprocess
import sys
from pathlib import Path

import urlab

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(example, flags, folder):
    line = [sys.executable, EXAMPLES / example, "--rules", "finkel:3", *flags.split()]
    return subprocess.check_output(line, cwd=folder, text=True, timeout=900)


def test_pycma_breeds_an_agent_that_plays_from_the_library(tmp_path):
    run("breed_with_cma.py", "--generations 25 --games 200", tmp_path)
    assert "pycma" in [agent["name"] for agent in urlab.run("agents")["agents"]]
    assert urlab.match("pycma", "greedy", "finkel:3", 4000, 1)["interval"][0] > 0.55


def test_a_network_trained_on_a_data_set_is_graded_above_greedy(tmp_path):
    printed = run("train_network.py", "--positions 30000 --epochs 8", tmp_path)
    greedy, network = map(float, re.findall(r"wins ([\d.]+)%", printed))
    assert network > greedy + 5


def test_a_sweep_on_ray_gives_the_files_of_one_process(tmp_path):
    flags = "--methods round-robin cma --replicates 2 --budget 20000"
    assert run("sweep_with_ray.py", f"{flags} --out ray", tmp_path).endswith(
        run("sweep_with_ray.py", f"{flags} --out alone --address none", tmp_path)
    )
    files = [path.relative_to(tmp_path / "ray") for path in tmp_path.glob("ray/*/seed-*/*")]
    assert len(files) == 4 * 6
    for file in files:
        assert (tmp_path / "ray" / file).read_bytes() == (tmp_path / "alone" / file).read_bytes()
