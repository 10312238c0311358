"""The FORCE run as a user would script it, from files in to LAS out, with nothing of faciesqc.

Run `python benchmarks/script.py knn|contest FOLDER OUT`. The folds are faciesqc's: the wells in
order of name, dealt into eight groups.
"""

import json
import sys
from pathlib import Path

import lasio
import numpy as np
import pandas as pd

CURVES = ["GR", "RHOB", "NPHI", "DTC", "RDEP", "RMED", "PEF", "CALI"]
LABEL = "FORCE_2020_LITHOFACIES_LITHOLOGY"
GROUPS = 8


def inputs(las: lasio.LASFile) -> pd.DataFrame:
    table = las.df().reindex(columns=[*CURVES, LABEL])
    resistivity = table[["RDEP", "RMED"]]
    table[["RDEP", "RMED"]] = np.log10(resistivity.where(resistivity > 0))
    return table.assign(well=las.well.WELL.value)


def neighbours(train: pd.DataFrame, y: np.ndarray, wells: list[pd.DataFrame]) -> list[tuple]:
    """With Bohling's upward smoother."""
    from sklearn.neighbors import KNeighborsClassifier

    mean, spread = train[CURVES].mean(), train[CURVES].std()
    model = KNeighborsClassifier(20, n_jobs=2)
    model.fit(((train[CURVES] - mean) / spread).fillna(0), y)
    matrix = np.full((y.max() + 1,) * 2, 0.01)
    same = train.well.to_numpy()[1:] == train.well.to_numpy()[:-1]
    np.add.at(matrix, (y[1:][same], y[:-1][same]), 1)
    matrix /= matrix.sum(axis=1, keepdims=True)
    results = []
    for well in wells:
        p = model.predict_proba(((well[CURVES] - mean) / spread).fillna(0))
        for k in range(len(p) - 2, -1, -1):
            p[k] *= p[k + 1] @ matrix
            p[k] /= p[k].sum()
        results.append((p, p.argmax(axis=1)))
    return results


def contest(train: pd.DataFrame, y: np.ndarray, wells: list[pd.DataFrame]) -> list[tuple]:
    from contest_recipe import SETTINGS, features
    from scipy.ndimage import median_filter
    from xgboost import XGBClassifier

    x = [features(well[CURVES].to_numpy()) for _, well in train.groupby("well", sort=False)]
    model = XGBClassifier(**SETTINGS).fit(np.vstack(x), y)
    shares = [model.predict_proba(features(well[CURVES].to_numpy())) for well in wells]
    return [(p, median_filter(p.argmax(axis=1), 5)) for p in shares]


def main(recipe: str, folder: Path, out: Path) -> None:
    files = sorted(map(lasio.read, folder.glob("*.las")), key=lambda las: las.well.WELL.value)
    tables = [inputs(las) for las in files]
    logged = [table[CURVES].notna().any(axis=1).to_numpy() for table in tables]
    wells = [table[rows] for table, rows in zip(tables, logged, strict=True)]
    right = []
    out.mkdir(parents=True, exist_ok=True)
    for group in range(GROUPS):
        others = [well for k, well in enumerate(wells) if k % GROUPS != group]
        train = pd.concat(others).dropna(subset=LABEL)
        codes, y = np.unique(train[LABEL], return_inverse=True)
        predicted = {"knn": neighbours, "contest": contest}[recipe](train, y, wells[group::GROUPS])
        for k, (p, calls) in zip(range(group, len(wells), GROUPS), predicted, strict=True):
            right.append((codes[calls] == wells[k][LABEL])[wells[k][LABEL].notna()])
            columns = np.full((len(logged[k]), 1 + len(codes)), np.nan)
            columns[logged[k]] = np.column_stack([codes[calls], p])
            for name, column in zip(
                ["FACIES", *(f"P_{c:.0f}" for c in codes)], columns.T, strict=True
            ):
                files[k].append_curve(name, column)
            files[k].write(str(out / f"{k}.las"), version=2.0)
    (out / "summary.json").write_text(json.dumps({"scores": {"accuracy": pd.concat(right).mean()}}))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
