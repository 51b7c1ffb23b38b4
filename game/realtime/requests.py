"""Reading a frame into a typed request."""

from typing import TypeVar

import msgspec
from django.utils.translation import gettext as _

from game.refusals import BadRequest

T = TypeVar("T")


class Request(msgspec.Struct, tag_field="type", tag=str.lower):
    pass


class Ping(Request):
    pass


class RunRequest(Request):
    run: str


def parse_frame(decoder: msgspec.json.Decoder[T], text: str) -> T:
    try:
        return decoder.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        reason = str(error)[:200]
        raise BadRequest(_("The server did not understand that request: %(reason)s") % {"reason": reason}) from None
