import numpy as np
import pytest

import urlab


@pytest.mark.parametrize(
    ("rules", "name"),
    [("finkel", None), ("blitz", "rich"), ("connect4", "threats"), ("ludo:3", "race")],
)
def test_each_row_wins_what_its_agent_file_wins_in_a_match(rules, name, tmp_path):
    genome = urlab.genome(name, rules)
    rows = np.random.default_rng(1).uniform(*genome.range, (3, len(genome.genes)))
    rates = urlab.evaluate(np.asfortranarray(rows), "greedy", rules, name, games=301, seed=7)
    for row, rate in zip(rows, rates, strict=True):
        path = urlab.save_agent(row, "Row", rules, name, path=tmp_path / "row.agent.ron")
        assert urlab.match(path, "greedy", rules, 301, 7)["win_rate"] == rate
        assert urlab.genes(path, rules) == pytest.approx(row, rel=1e-6)
    assert len(set(rates)) > 1


def test_a_callable_can_be_the_opponent_and_no_rows_give_no_rates():
    def last(observations, masks):
        return np.broadcast_to(np.arange(masks.shape[1]), masks.shape)

    rates = urlab.evaluate([urlab.genes("evolved")], last, games=100, seed=1)
    assert rates.tolist() == [urlab.match("evolved", last, games=100, seed=1)["win_rate"]]
    assert urlab.evaluate(np.zeros((0, 30))).shape == (0,)


def test_bad_genes_are_named():
    spoiled = np.full((2, 30), 0.5)
    spoiled[1, 3] = np.nan
    for genes, cause in [
        (spoiled, r"row 1, gene 3 \(`\w+`\): a gene is a number from 0 to 1, not NaN"),
        (np.full((1, 30), 1.5), "from 0 to 1, not 1.5"),
        (np.zeros((1, 58)), "has 30 genes, not 58; did you mean genome='rich'"),
        (np.zeros(30), r"2-D array .* not of the shape \(30,\)"),
        ([[0.5], [0.5, 0.5]], "2-D array"),
    ]:
        with pytest.raises(ValueError, match=cause):
            urlab.evaluate(genes)
    with pytest.raises(ValueError, match="plays ur, not ludo"):
        urlab.evaluate(np.zeros((1, 58)), rules="ludo", genome="rich")


def test_saving_replaces_no_other_file(tmp_path):
    genes, notes = urlab.genes("evolved"), tmp_path / "notes.txt"
    assert urlab.save_agent(genes, "Twin") != urlab.save_agent(genes, "Twin")
    notes.write_text("Mine.")
    with pytest.raises(ValueError, match="left as it is"):
        urlab.save_agent(genes, "Twin", path=notes)
    assert notes.read_text() == "Mine."
