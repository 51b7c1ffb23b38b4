"""Optional accounts."""

ACCOUNT_APPS: list[str] = []
ACCOUNT_MIDDLEWARE: list[str] = []
CANFIELD_PACE_MS = 250
