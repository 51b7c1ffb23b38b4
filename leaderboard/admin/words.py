from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from game.contests.admin import ModelAdmin
from leaderboard import limits
from leaderboard.models import ListedWord
from leaderboard.text.words import letters_of


class WordForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_word(self) -> str:
        letters = letters_of(self.cleaned_data["word"])
        if len(letters.replace(" ", "")) < 2:
            raise forms.ValidationError(_("Type at least two letters."))
        if not self.instance.pk and ListedWord.objects.count() >= limits.LISTED_WORDS:
            raise forms.ValidationError(_("The list is full. Delete a word first."))
        return " ".join(self.cleaned_data["word"].lower().split())


@admin.register(ListedWord)
class WordAdmin(ModelAdmin):
    form = WordForm
    fields = ["word", "rule"]
    list_display = ["word", "rule"]
    list_filter = ["rule"]
    search_fields = ["word"]
    radio_fields = {"rule": admin.VERTICAL}

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        now = f"{form.instance.word} ({form.instance.rule})"
        return f"Listed {now}." if add else f"Changed {form.initial['word']} ({form.initial['rule']}) to {now}."
