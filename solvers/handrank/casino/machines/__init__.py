"""Video poker. `machine.py` plays it and advises on it, and `exact_return.py` finds its edge."""
