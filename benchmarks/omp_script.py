"""The baseline for a whole command: a script that asks OMPEval one question."""

from pokerfast import equity

print(equity.equity(["AsKs", "QdQc"], exact=True, threads=1))
