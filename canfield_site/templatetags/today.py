from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString

from game import days
from game.coach.views import describe_challenge
from leaderboard.live.ghosts import has_leader

register = template.Library()


@register.simple_tag
def facts_of_today() -> SafeString:
    """What the game page would otherwise ask for at once. It is the same for everyone."""
    today = days.today()
    challenge = describe_challenge(today)
    answers = {f"/api/challenge/{today}/": challenge} if challenge["grade"] else {}
    return json_script(answers, "answers") + json_script({"deal": today, "exists": has_leader(today)}, "leader")
