import re
from xml.etree import ElementTree

import segno
from django.template import Context, Template

LINK = "https://cards.example/groups/join/0123456789abcdef01234567/"


def test_a_qr_code_draws_the_modules_of_its_text_and_keeps_its_label_text():
    drawn = Template("{% load qr %}{% qr_code link label %}").render(Context({"link": LINK, "label": '"><b>'}))
    svg, code = ElementTree.fromstring(drawn), segno.make_qr(LINK, error="m")
    assert (svg.get("role"), svg.get("aria-label")) == ("img", '"><b>')
    assert svg.get("viewBox") == "0 0 {} {}".format(*code.symbol_size())
    light, dark = svg
    assert (light.get("fill"), dark.get("stroke")) == ("#fff", "#000")
    assert sum(map(int, re.findall(r"h(\d+)", dark.get("d")))) == sum(map(sum, code.matrix))
