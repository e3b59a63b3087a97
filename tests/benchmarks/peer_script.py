"""What the command is timed against: python peer_script.py FILE numbers|text|headerless-text"""

import sys

from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

path, kind = sys.argv[1:]
if kind == "numbers":
    import numpy as np

    table = np.loadtxt(path, delimiter=",", skiprows=1)
    X, y = table[:, :-1], table[:, -1]
else:
    import pandas as pd

    table = pd.read_csv(path, header=0 if kind == "text" else None, skipinitialspace=True)
    X = pd.get_dummies(table.iloc[:, :-1], drop_first=True).to_numpy(dtype=float)
    y = table.iloc[:, -1].to_numpy()
scores = cross_val_score(make_pipeline(StandardScaler(), LogisticRegression()), X, y, cv=5)
print(f"Mean accuracy: {100 * scores.mean():.2f}%")
