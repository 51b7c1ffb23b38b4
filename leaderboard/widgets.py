from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString


class LongSelect(forms.Select):
    """Written in Python, since Django renders three templates for each option."""

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        attributes = flatatt({"name": name, **self.attrs, **(attrs or {})})
        return format_html("<select{}>{}</select>", attributes, _options(self.choices, str(value)))


def _options(choices: Any, chosen: str) -> SafeString:
    written: list[str] = []
    for key, label in choices:
        if isinstance(label, list | tuple):
            written.append(format_html('<optgroup label="{}">{}</optgroup>', key, _options(label, chosen)))
        else:
            selected = " selected" * (str(key) == chosen)
            written.append(f'<option value="{escape(str(key))}"{selected}>{escape(str(label))}</option>')
    return SafeString("\n".join(written))
