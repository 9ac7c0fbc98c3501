import pytest
from scipy.stats import mannwhitneyu

import urlab


# Few runs take the exact test, more the normal curve, and few games make ties.
@pytest.mark.parametrize(("replicates", "games"), [(4, 5000), (9, 5000), (6, 10)])
def test_a_reports_rank_tests_are_scipys_with_holms_correction(replicates, games, tmp_path):
    sizes = {"rules": "finkel:3", "generations": 3, "measure_games": 2, "title_games": 0}
    urlab.run(
        "evolve", set="population=2,6,30", replicates=replicates, seed=1, out=tmp_path, **sizes
    )
    report = urlab.run("report", tmp_path, out=tmp_path / "a.html", against="sage", games=games)
    rates = {group["name"]: group["win_rates"] for group in report["groups"]}
    tests, least = sorted(report["comparisons"], key=lambda test: test["p"]), 0
    assert len(tests) == 3
    for place, test in enumerate(tests):
        expected = mannwhitneyu(*(rates[name] for name in test["groups"]))
        least = max(least, min(1, (len(tests) - place) * expected.pvalue))
        assert (test["u"], test["a12"]) == (expected.statistic, expected.statistic / replicates**2)
        assert (test["p"], test["p_holm"]) == pytest.approx((expected.pvalue, least))
