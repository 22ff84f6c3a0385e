"""The options that choose columns, against scikit-learn on columns coded by hand."""

import json

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from gui.cli import main

RANDOM = np.random.default_rng(3)
SALES, PRICE = RANDOM.integers(0, 16, 60), RANDOM.uniform(1, 4, 60).round(2)
SHELF, SHOPS = RANDOM.choice(["bad", "fair", "good"], 60), RANDOM.integers(1, 4, 60)


@pytest.fixture
def path(tmp_path):
    rows = zip(range(60), SALES, PRICE, SHELF, SHOPS, strict=True)
    lines = ["id,sales,prix é,shelf,shops", *(",".join(map(str, row)) for row in rows)]
    (tmp_path / "t.csv").write_text("\n".join(lines), "mac-roman")
    return str(tmp_path / "t.csv")


def test_every_option_at_once(path, capsys):
    options = "--features all --label sales --yes-above 8 --leave-out 0 --count shops"
    options += " --encoding mac-roman --learner logistic --best-fit --json"
    assert main(["train", path, *options.split()]) == 0
    report, kept = json.loads(capsys.readouterr().out), SALES != 0
    X = np.column_stack([PRICE, SHELF == "fair", SHELF == "good"])[kept]
    peer = LogisticRegression(C=np.inf, tol=1e-10).fit(X, SALES[kept] > 8, SHOPS[kept])
    assert report["features"] == ["prix é", "shelf: fair", "shelf: good"]
    assert report["weights"] == pytest.approx(peer.coef_[0], abs=1e-5)
    assert (report["points"], report["skipped"]) == (SHOPS[kept].sum(), (~kept).sum())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--yes 1 --yes-above 0", "give only one"),
        ("--yes-above 0 --task regress", "--yes-above picks the Yes class"),
        ("--label sales", "--yes-above"),
        ("--encoding utf-8", "not written in UTF-8"),
    ],
)
def test_refusals(path, capsys, options, cause):
    assert main(["train", path, *options.split()]) == 2
    assert cause in capsys.readouterr().err


def test_a_label_of_percentages_is_cut_at_one(tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text("x,mark\n1,40%\n2,57.4%\n3,57.5%\n")
    assert main(["train", str(path), "--label", "mark", "--yes-above", "57.4%", "--json"]) == 0
    assert list(json.loads(capsys.readouterr().out)["classes"].values()) == [2, 1]
