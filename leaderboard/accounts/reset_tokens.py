from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from django.contrib.auth.models import User


class ResetTokens(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    """Refuses the links that earlier releases mailed, since those went to addresses that nobody had confirmed."""

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        value: str = super()._make_hash_value(user, timestamp)
        return f"{value}|mailed only if confirmed" if user.email else value
