"""Breeds an Ur agent with pycma, and adds it to the library, where the window's menu finds it.

pip install cma
python breed_with_cma.py
"""

import argparse

import cma

import urlab


def main() -> None:
    parser = argparse.ArgumentParser(description="Breeds an Ur agent with pycma.")
    parser.add_argument("--rules", default="finkel")
    parser.add_argument("--generations", type=int, default=100)
    parser.add_argument("--games", type=int, default=2000, help="for each genome")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    genome = urlab.genome("rich")
    settings = {"bounds": list(genome.bounds), "popsize": 32, "seed": options.seed, "verbose": -9}
    search = cma.CMAEvolutionStrategy([0.0] * len(genome.genes), 0.3, settings)
    for generation in range(options.generations):
        members = search.ask()
        # Each generation has fresh dice, which all its members share.
        dice = options.seed * 1_000_000 + generation
        rates = urlab.evaluate(members, "evolved", options.rules, "rich", options.games, dice)
        search.tell(members, (-rates).tolist())
        if generation % 10 == 0:
            print(f"Generation {generation}: the mean member wins {rates.mean():.1%}")

    # The distribution's mean is usually better than its luckiest member.
    mean = search.result.xfavorite
    path = urlab.save_agent(mean, "Pycma", options.rules, "rich", about="Bred by pycma.")
    result = urlab.match(path, "evolved", options.rules, games=20_000, seed=options.seed)
    low, high = result["interval"]
    print(f"Against evolved it wins {result['win_rate']:.1%} ({low:.1%} to {high:.1%}).")
    print(f"Saved as {path}. In the window it is under Opponent, Yours.")


if __name__ == "__main__":
    main()
