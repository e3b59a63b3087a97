"""What --model is timed against: python peer_predictions.py FILE MODEL [fit]"""

import pickle
import sys
from pathlib import Path

import pandas as pd
from sklearn.linear_model import LogisticRegression

path, saved, *fitting = sys.argv[1:]
table = pd.read_csv(path)
X = table.iloc[:, :-1]
if fitting:
    Path(saved).write_bytes(
        pickle.dumps(LogisticRegression(max_iter=999).fit(X, table.iloc[:, -1]))
    )
else:
    model = pickle.loads(Path(saved).read_bytes())
    pd.DataFrame(model.predict_proba(X)).assign(y=model.predict(X)).to_csv(sys.stdout, index=False)
