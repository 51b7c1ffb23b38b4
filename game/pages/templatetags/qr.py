"""QR codes, drawn into the page so that what they hold is in no image's address."""

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

WIDTH_PX = 240


@register.simple_tag
def qr_code(text: str, label: str) -> SafeString:
    """Black on white in any theme, since many cameras read nothing else. `label` is for screen readers."""
    svg = segno.make_qr(text, error="m").svg_inline(light="#fff", omitsize=True, svgclass=None, lineclass=None)
    opening = format_html('<svg class="qr" role="img" aria-label="{0}" width="{1}" height="{1}"', label, WIDTH_PX)
    return opening + SafeString(' shape-rendering="crispEdges"' + svg.removeprefix("<svg"))
