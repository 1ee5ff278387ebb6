"""Making inputs that show mistakes."""
