"""Names that people choose, in any script: the Nickname profile of RFC 8266, with clearer refusals."""

import re
import unicodedata
from typing import Any

import precis_i18n
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from game import days
from game.models import Player
from game.queries.locks import lock_account, locked_player
from leaderboard import limits
from leaderboard.models import AccountName
from leaderboard.ranking import recording

TAKEN = _("An account has that name already, or one that looks just like it. Choose another.")

_NICKNAME = precis_i18n.get_profile("NicknameCasePreserved")
_DIRECTION_CHANGERS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
# Letters and symbols that draw nothing, though RFC 8266 does not call them invisible.
_BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159]")
# Phones put a presentation selector after symbols such as ♥, unasked.
_EMOJI_SELECTOR = re.compile(r"(?<=[^\w\s\x00-\x7f])[\ufe0e\ufe0f]")
_INVISIBLE_KINDS = ("precis_ignorable_properties", "controls", "zero_width_joiner", "zero_width_nonjoiner")
_MOST_CONSECUTIVE_MARKS = 4
_LONGEST_TYPED = 500


def clean_name(typed: str) -> str:
    """The name trimmed and normalised. Raises ValidationError, with the cause."""
    text = _EMOJI_SELECTOR.sub("", typed.strip()).replace("\t", " ")
    if not text:
        raise ValidationError(_("Type a name."))
    if found := _DIRECTION_CHANGERS.search(text):
        raise _refusal(
            _("A name cannot hold a character that changes the direction of text (%(character)s)."), found[0]
        )
    name = _enforce_profile(text[:_LONGEST_TYPED])
    if len(name) > limits.NAME_CHARACTERS or len(text) > _LONGEST_TYPED:
        raise ValidationError(_("A name has %(most)d characters at most."), params={"most": limits.NAME_CHARACTERS})
    marks = "".join("m" if unicodedata.category(character).startswith("M") else "." for character in name)
    if marks.startswith("m") or "m" * (_MOST_CONSECUTIVE_MARKS + 1) in marks:
        raise ValidationError(_("That name has an accent without a letter, or too many on one."))
    return name


def group_name(typed: str, stored: str = "") -> str:
    """A group's name, cleaned and fit to show. The `stored` one always passes. Raises ValidationError."""
    return stored if stored and typed.strip() == stored else clean_name(typed)


def public_text(typed: str, most: int, stored: str = "") -> str:
    """Free text such as a note, cleaned and fit to show. It may be empty, or have several lines.

    The `stored` text always passes. Raises ValidationError.
    """
    lines = (" ".join(_CONTROLS.sub("", _DIRECTION_CHANGERS.sub("", line)).split()) for line in typed.splitlines())
    text = unicodedata.normalize("NFC", re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip())
    if len(text) > most and text != stored:
        raise ValidationError(
            _("Use %(most)d characters at most. This has %(count)d."), params={"most": most, "count": len(text)}
        )
    return text


def name_key(name: str) -> str:
    """The same for names that differ only in case, width, spacing or joiners."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    # Turkish pairs I with ı and İ with i.
    folded = folded.replace("ı", "i").replace("i\u0307", "i")
    return " ".join(re.sub("[\x00\u200c\u200d\ufe0e\ufe0f]", "", folded).split())


def account_named(name: str) -> User | None:
    return User.objects.filter(accountname__key=name_key(name)).first()


def free_name(typed: str, own_user_id: int | None = None) -> str:
    """As `clean_name`, and refuses the name of any account but one's own."""
    name = clean_name(typed)
    _check_free(name, own_user_id)
    return name


def rename(player: Player, name: str) -> None:
    """`name` has been cleaned. An account signs in with it from now on. Raises ValidationError if it is taken."""
    try:
        with transaction.atomic():
            lock_account(player.user_id)
            stored = locked_player(player.pk)
            _check_free(name, stored.user_id)
            if stored.user:
                stored.user.username = name
                stored.user.save(update_fields=["username"])
            Player.objects.filter(pk=player.pk).update(name=name, name_chosen=True)
            recording.announce([days.today(), *player.entries.values_list("day", flat=True)])
    except IntegrityError:
        raise ValidationError(TAKEN) from None
    player.name, player.name_chosen = name, True


def _check_free(name: str, own_user_id: int | None) -> None:
    holder = account_named(name)
    if holder and holder.pk != own_user_id:
        raise ValidationError(TAKEN)


def _enforce_profile(text: str) -> str:
    invisible = _("A name cannot hold an invisible character (%(character)s).")
    if found := _BLANKS.search(text):
        raise _refusal(invisible, found[0])
    try:
        name: str = _NICKNAME.enforce(text)
    except UnicodeEncodeError as error:
        character = error.object[error.start : error.start + 1] or text[0]
        if error.reason.endswith(_INVISIBLE_KINDS) or unicodedata.category(character) in ("Cf", "Zl", "Zp"):
            raise _refusal(invisible, character) from None
        raise _refusal(_("A name cannot hold this character there: %(character)s."), character) from None
    return name


def _refusal(message: Any, character: str) -> ValidationError:
    described = f"U+{ord(character):04X} {unicodedata.name(character, '').lower()}".strip()
    return ValidationError(message, params={"character": described})


# These two hold however a user is made, by `createsuperuser` too.
def refuse_look_alike(instance: User, raw: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if not raw and (update_fields is None or "username" in update_fields):
        _check_free(instance.username, instance.pk)


def reserve_name(instance: User, raw: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if not raw and (update_fields is None or "username" in update_fields):
        AccountName.objects.update_or_create(user=instance, defaults={"key": name_key(instance.username)})
