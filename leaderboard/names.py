"""Who may have which name, and what may be shown to others. Only what is new is checked: stored text keeps working."""

import re
import secrets
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from game import days
from game.models import Player
from game.players.names import guest_name
from game.queries.locks import lock_account, locked_player
from leaderboard.models import AccountName, Group, ListedWord
from leaderboard.ranking import recording
from leaderboard.text import words
from leaderboard.text.characters import clean_name as clean_name
from leaderboard.text.characters import clean_text
from leaderboard.text.likeness import bare_key as bare_key
from leaderboard.text.likeness import look_alike, look_of, spelling_key, trimmings
from leaderboard.text.likeness import name_key as name_key

TAKEN = _("An account has that name already, or one that looks just like it. Choose another.")


def fit_name(typed: str, *, for_staff: bool = False) -> str:
    """The name cleaned, if it is fit for a public board. Raises ValidationError, with the cause."""
    name = clean_name(typed)
    refused, innocent = _word_lists()
    if words.find(name, [*refused, *words.listed("hostile")], innocent):
        raise ValidationError(_("That name holds a word that is not allowed here. Choose another."))
    if not for_staff and _is_staff_like(name, innocent):
        raise ValidationError(_("That name could be taken for someone who runs this site. Choose another."))
    return name


def free_name(typed: str, own_user_id: int | None = None) -> str:
    """As `fit_name`, and refuses the name of any account but one's own."""
    own = User.objects.filter(pk=own_user_id).first() if own_user_id else None
    if own and typed.strip() == own.username:
        return own.username
    name = fit_name(typed, for_staff=bool(own and own.is_staff))
    _check_free(name, own_user_id)
    return name


def group_name(typed: str, stored: str = "") -> str:
    """A group's name, cleaned and fit to show. The `stored` one always passes. Raises ValidationError."""
    return stored if stored and typed.strip() == stored else fit_name(typed)


def public_text(typed: str, most: int, stored: str = "") -> str:
    """Free text such as a note, cleaned and fit to show. It may be empty, or have several lines.

    The `stored` text always passes. Raises ValidationError.
    """
    if typed.strip().splitlines() == stored.splitlines():
        return stored
    text = clean_text(typed, most)
    if word := words.find(text, *_word_lists(), prose=True):
        raise ValidationError(_("“%(word)s” is not allowed here. Use other words."), params={"word": word})
    return text


def are_alike(one: str, other: str) -> bool:
    return name_key(one) == name_key(other) or look_alike(one, other)


def is_barred(name: str, holder: Player | Group) -> bool:
    return any(are_alike(name, barred) for barred in holder.barred_names.values_list("name", flat=True))


def check_not_barred(name: str, player: Player | None, *groups: Group) -> None:
    """Raises ValidationError. A player's present name is never barred for them: a moderator may have respelt it."""
    holders: list[Player | Group] = [player, *groups] if player and name != player.name else [*groups]
    if any(is_barred(name, holder) for holder in holders):
        raise ValidationError(_("A moderator took that name away. Choose another."))


def is_taken(name: str) -> bool:
    return bool(_rivals(name, None))


def made_up_name() -> str:
    """A name like a guest's, which no account has."""
    while _rivals(name := guest_name(secrets.token_hex()), None):
        pass
    return name


def account_named(name: str) -> User | None:
    """However the name is typed, but never by a look-alike."""
    holders = AccountName.objects.filter(key__in=[spelling_key(name), name_key(name)]).select_related("user")
    holder = max(holders, key=lambda holder: holder.key == spelling_key(name), default=None)
    return holder.user if holder else None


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
            stored.name, stored.name_chosen = name, True
            stored.save(update_fields=["name", "name_chosen"])
            recording.announce([days.today(), *player.entries.values_list("day", flat=True)])
    except IntegrityError:
        raise ValidationError(TAKEN) from None
    player.name, player.name_chosen = name, True


def _word_lists() -> tuple[list[words.Word], list[words.Word]]:
    """The refused words and the innocent ones, with the operator's."""
    refused, innocent = [*words.listed("obscene-en"), *words.listed("obscene-nl")], [*words.listed("innocent")]
    for word, rule in ListedWord.objects.values_list("word", "rule"):
        if letters := words.letters_of(word):
            anywhere = rule == ListedWord.Rule.ANYWHERE
            (innocent if rule == ListedWord.Rule.ALLOW else refused).append(words.Word(letters, anywhere, anywhere))
    return refused, innocent


def _is_staff_like(name: str, innocent: list[words.Word]) -> bool:
    return bool(words.find(name, words.listed("staff"), innocent)) or any(
        words.says_only(part, words.listed("staff-alone"), words.listed("staff-fillers"), innocent)
        for part in (name, *re.findall(r"[(\[{<](.*?)[)\]}>]", name))
    )


def _check_free(name: str, own_user_id: int | None) -> None:
    rivals = _rivals(name, own_user_id)
    if rivals and own_user_id:
        # An account that was stored beside a look-alike may keep its name, and change its case.
        stored = User.objects.filter(pk=own_user_id).values_list("username", flat=True).first()
        if stored and spelling_key(stored) == spelling_key(name):
            rivals -= _rivals(stored, own_user_id)
    if rivals:
        raise ValidationError(TAKEN)


def _rivals(name: str, own_user_id: int | None) -> set[int]:
    """The other accounts that have this name, or one that looks like it, also without the dot or emoji around it."""
    forms = trimmings(name)
    keys = {key(form) for form in forms for key in (spelling_key, name_key)}
    near = AccountName.objects.filter(Q(key__in=keys) | Q(look__in=set(map(look_of, forms))))
    return {
        user_id
        for user_id, key, theirs in near.values_list("user", "key", "user__username")
        if user_id != own_user_id and (key in keys or any(look_alike(form, theirs) for form in forms))
    }


# These two hold however a user is made, by `createsuperuser` too.
def refuse_look_alike(instance: User, raw: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if not raw and (update_fields is None or "username" in update_fields):
        _check_free(instance.username, instance.pk)


def reserve_name(instance: User, raw: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if raw or (update_fields is not None and "username" not in update_fields):
        return
    name, look = instance.username, look_of(instance.username)
    own = AccountName.objects.filter(user=instance).first()
    is_new = own is None or own.key not in (spelling_key(name), name_key(name))
    if own and not is_new and own.look == look:
        return
    # One query gives both the names and their numbers, so a look-alike is either seen here or collides below.
    same_look = dict(
        AccountName.objects.filter(look=look).exclude(user=instance).values_list("number", "user__username")
    )
    if is_new and any(look_alike(name, theirs) for theirs in same_look.values()):
        raise ValidationError(TAKEN)
    key = own.key if own and not is_new else name_key(name)
    AccountName(user=instance, key=key, look=look, number=max(same_look, default=-1) + 1).save()
