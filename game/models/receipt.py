from django.db import models

from game import clock


class FormReceipt(models.Model):
    """A form that is being carried out, or the answer that it got. See canfield_site/http/repeats.py."""

    digest = models.CharField(max_length=64, primary_key=True)
    browser = models.CharField(max_length=32, db_index=True)
    sent_at = models.DateTimeField(default=clock.now, db_index=True)
    answer = models.TextField(blank=True, help_text="Encrypted, since it may set cookies. Empty until there is one")

    def __str__(self) -> str:
        return self.digest
