import os

SITE_VARIABLES = ("CANFIELD_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")


def without_site_variables():
    """So that no test ever reaches the developer's own database, Redis or mail server."""
    return {name: value for name, value in os.environ.items() if not name.startswith(SITE_VARIABLES)}
