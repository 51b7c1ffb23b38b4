from django.db import models

from game.models import Player, Run


class Coaching(models.Model):
    """Under release 1.1, a player had the coach on an open daily. Their wins of it since count as hinted."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="coachings", db_index=False)
    deal = models.CharField(max_length=32)
    since = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "deal"], name="coached_once_a_deal")]

    def __str__(self) -> str:
        return f"{self.player_id} on {self.deal}"


class Analysis(models.Model):
    """The latest review of a run, kept so that it opens at once and reads the same a second time."""

    run = models.OneToOneField(Run, models.CASCADE, related_name="analysis")
    seq = models.IntegerField(help_text="The number of actions that the run had")
    findings = models.JSONField()
    accuracy = models.SmallIntegerField(null=True, help_text="From the first review after it was won or lost")
    hinted = models.BooleanField(default=False, help_text="Whether the run had had a hint by that review")

    class Meta:
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return f"of run {self.run_id}"
