from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from game import clock
from game.models import Player, Run
from leaderboard.models.groups import Group


class Report(models.Model):
    """A player asks the moderators to look at something. It goes when the reporter, or what it is about, goes."""

    class Subject(models.TextChoices):
        NAME = "name", _("A player’s name")
        RESULT = "result", _("A result")
        GROUP_NAME = "group-name", _("A group’s name")
        GROUP_NOTE = "group-note", _("A group’s note")
        MEMBER_NAME = "member-name", _("A name in a group")

    class State(models.TextChoices):
        OPEN = "open", pgettext_lazy("of a report", "Open")
        UPHELD = "upheld", _("Upheld")
        DISMISSED = "dismissed", _("Dismissed")

    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports_made", verbose_name=_("reported by"))
    subject = models.CharField(_("subject"), max_length=11, choices=Subject)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="reports_about")
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="reports")
    run = models.ForeignKey(Run, models.CASCADE, null=True, related_name="reports")
    # The name or note as it was then.
    text = models.TextField(blank=True)
    # The same for all reports of one thing.
    key = models.CharField(max_length=40, db_index=True)
    comment = models.TextField(_("comment"), blank=True)
    made_at = models.DateTimeField(_("reported at"), default=clock.now)
    state = models.CharField(_("status"), max_length=9, choices=State, default=State.OPEN, db_index=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        constraints = [
            models.UniqueConstraint(
                fields=["reporter", "key"], condition=models.Q(state="open"), name="one_open_report"
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_subject_display()} #{self.pk}"
