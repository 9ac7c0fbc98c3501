"""Trains a small network on `ur dataset` with NumPy alone, and grades it against perfect play.

python train_network.py
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

import urlab

Array = NDArray[Any]
BATCH = 256


class Network:
    """One hidden layer, and a score for each action. It is also a `urlab.Policy`."""

    def __init__(self, inputs: int, hidden: int, actions: int, rng: np.random.Generator) -> None:
        self.weights = [
            rng.normal(0, inputs**-0.5, (inputs, hidden)).astype(np.float32),
            np.zeros(hidden, np.float32),
            rng.normal(0, hidden**-0.5, (hidden, actions)).astype(np.float32),
            np.zeros(actions, np.float32),
        ]

    def layers(self, inputs: Array) -> tuple[Array, Array]:
        hidden = np.maximum(inputs @ self.weights[0] + self.weights[1], 0)
        return hidden, hidden @ self.weights[2] + self.weights[3]

    def __call__(self, observations: Array, masks: Array) -> Array:
        return self.layers(observations)[1]

    def gradients(self, inputs: Array, legal: Array, targets: Array) -> list[Array]:
        """Those of the cross-entropy between its choices and the targets."""
        hidden, scores = self.layers(inputs)
        errors = (softmax(scores, legal) - targets) / len(inputs)
        blame = errors @ self.weights[2].T * (hidden > 0)
        return [inputs.T @ blame, blame.sum(0), hidden.T @ errors, errors.sum(0)]


def softmax(scores: Array, legal: Array) -> Array:
    scores = np.where(legal, scores, -np.inf)
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))


def train(data: dict[str, Array], epochs: int, rng: np.random.Generator) -> Network:
    inputs, legal = data["inputs"], data["legal"]
    # A move that gives up one point of winning chance should be played e times less often.
    targets = softmax(100 * data["move_values"], legal)
    network = Network(inputs.shape[1], 128, legal.shape[1], rng)
    velocities = [np.zeros_like(weights) for weights in network.weights]
    for epoch in range(epochs):
        rate = 0.1 * (1 - epoch / epochs)
        for rows in np.array_split(rng.permutation(len(inputs)), len(inputs) // BATCH + 1):
            gradients = network.gradients(inputs[rows], legal[rows], targets[rows])
            for weights, velocity, slope in zip(
                network.weights, velocities, gradients, strict=True
            ):
                velocity[...] = 0.9 * velocity - rate * slope
                weights += velocity
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains a network on the solved game.")
    parser.add_argument("--rules", default="finkel")
    parser.add_argument("--positions", type=int, default=500_000)
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    with TemporaryDirectory() as folder:
        file = Path(folder, "positions.npz")
        rules, seed = options.rules, options.seed
        urlab.run("dataset", out=file, positions=options.positions, rules=rules, seed=seed)
        with np.load(file) as arrays:
            data = dict(arrays)
    network = train(data, options.epochs, np.random.default_rng(seed))
    agents: list[urlab.Agent] = ["greedy", network]
    for agent in agents:
        grade = urlab.grade(agent, rules, seed=seed)
        low, high = grade["interval"]
        print(
            f"Against perfect play, {grade['agent']} wins {grade['win_rate']:.1%} "
            f"({low:.1%} to {high:.1%})."
        )


if __name__ == "__main__":
    main()
