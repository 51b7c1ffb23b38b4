"""Which characters a name or a note may hold. Names follow the Nickname profile of RFC 8266, with clearer refusals."""

import re
import unicodedata
from typing import Any

import precis_i18n
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from leaderboard import limits

_NICKNAME = precis_i18n.get_profile("NicknameCasePreserved")
_DIRECTION_CHANGERS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
# Letters and symbols that draw nothing, though RFC 8266 does not call them invisible.
_BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159]")
# Phones put a presentation selector after symbols such as ♥, unasked.
_EMOJI_SELECTOR = re.compile(r"(?<=[^\w\s\x00-\x7f])[\ufe0e\ufe0f]|(?<=[\d#*])\ufe0f(?=\u20e3)")
_INVISIBLE_KINDS = ("precis_ignorable_properties", "controls", "zero_width_joiner", "zero_width_nonjoiner")
_MOST_CONSECUTIVE_MARKS = 4
_LONGEST_TYPED = 500

_PICTURE = "[\u2194\u2195\u2600-\u27bf\u2b1b\U0001f300-\U0001faff]"
_STAND_IN = "\U0001f0a0"
# What keyboards offer and the profile refuses. It is kept as typed, while the profile sees a stand-in.
_KEPT = re.compile(
    "|".join(
        [
            f"{_PICTURE}\ufe0f?(?:\u200d{_PICTURE}\ufe0f?|[\U0001f3fb-\U0001f3ff](?=\u200d))+",  # joined emoji
            "\U0001f3f4\U000e0067\U000e0062[\U000e0061-\U000e007a]{3}\U000e007f",  # England's flag, and its like
            "[\U0001f300-\U0001faff]",  # emoji, also those that are newer than Python's tables
            "[\u3131-\u3163]",  # Korean letters on their own, as in ㅋㅋ
            _STAND_IN,
        ]
    )
)


def clean_name(typed: str) -> str:
    """The name trimmed and normalised. Raises ValidationError, with the cause."""
    # Normalising would make a space and an accent of the ´ that people type for an apostrophe.
    text = typed.strip().replace("\t", " ").replace("´", "'")
    if not text:
        raise ValidationError(_("Type a name."))
    if found := _DIRECTION_CHANGERS.search(text):
        raise _refusal(
            _("A name cannot hold a character that changes the direction of text (%(character)s)."), found[0]
        )
    name = _normalised(text[:_LONGEST_TYPED])
    if len(name) > limits.NAME_CHARACTERS or len(text) > _LONGEST_TYPED:
        raise ValidationError(_("A name has %(most)d characters at most."), params={"most": limits.NAME_CHARACTERS})
    if _has_stray_marks(name):
        raise ValidationError(_("That name has an accent without a letter, or too many on one."))
    return name


def clean_text(typed: str, most: int) -> str:
    """Free text without what cannot be shown. It may be empty, or have several lines. Raises ValidationError."""
    lines = (" ".join(_CONTROLS.sub("", _DIRECTION_CHANGERS.sub("", line)).split()) for line in typed.splitlines())
    text = unicodedata.normalize("NFC", re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip())
    if len(text) > most:
        raise ValidationError(
            _("Use %(most)d characters at most. This has %(count)d."), params={"most": most, "count": len(text)}
        )
    if _has_stray_marks(text):
        raise ValidationError(_("This has an accent without a letter, or too many on one."))
    return text


def _normalised(text: str) -> str:
    kept = iter(_KEPT.findall(text))
    plain = _enforce_profile(_EMOJI_SELECTOR.sub("", _KEPT.sub(_STAND_IN, text)))
    return re.sub(_STAND_IN, lambda _stand_in: next(kept), plain)


def _has_stray_marks(text: str) -> bool:
    marks = "".join("m" if unicodedata.category(character).startswith("M") else "." for character in text)
    return marks.startswith("m") or "m" * (_MOST_CONSECUTIVE_MARKS + 1) in marks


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
