"""Makes every form safe to send twice: a repeat gets the first one's redirect and cookies, and its view does not run.

Django masks the CSRF token afresh for each page, so a form needs no field of its own to be told from a new one with the
same values. A view only has to redirect when it has changed something.
"""

import base64
import json
import logging
import time
from collections.abc import Callable
from datetime import timedelta
from http.cookies import SimpleCookie
from typing import Any

from cryptography.fernet import Fernet
from django.db import DatabaseError, IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.i18n import set_language

from canfield_site.http.errors import explain
from game import clock, limits
from game.models import FormReceipt
from game.players.cookie import COOKIE_NAME, browser_of, read_token
from game.players.visitor import counted_address
from game.realtime.database import OUTAGES
from game.refusals import Refusal, Unavailable

logger = logging.getLogger(__name__)

REDIRECTS = (302, 303)
PATIENCE_SECONDS = 15
PAUSE_SECONDS = 0.05
# By then the worker that took the form has died.
ABANDONED_AFTER = timedelta(minutes=1)


class _SentForm:
    """Its digest and its key both follow from the page's token, which is stored nowhere."""

    def __init__(self, request: HttpRequest, token: str) -> None:
        content = json.dumps([request.get_full_path(), list(request.POST.lists())])
        self._digest = salted_hmac("form digest", content, algorithm="sha256").hexdigest()
        self._cipher = Fernet(base64.urlsafe_b64encode(salted_hmac("form key", content, algorithm="sha256").digest()))
        self._browser = browser_of(token)
        self._receipt = FormReceipt.objects.filter(pk=self._digest)
        self._is_first = False
        self._earlier_cookies = SimpleCookie()

    def earlier_answer(self) -> HttpResponse | None:
        """Waits for a twin that is under way. None if the view must run."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            receipt = self._receipt.first()
            if receipt is None:
                if self._claim():
                    return None
            elif abs(clock.now() - receipt.sent_at) > (limits.FORM_MEMORY if receipt.answer else ABANDONED_AFTER):
                self._receipt.filter(sent_at=receipt.sent_at).delete()
            elif receipt.answer:
                return self._repeat(receipt)
            else:
                time.sleep(PAUSE_SECONDS)
        raise Unavailable(_("The server is still busy with that. Reload this page in a moment."))

    def note(self, response: HttpResponseBase) -> None:
        if not self._is_first:
            # Only now, or the middleware further in would renew the cookies that these replace.
            response.cookies.update(self._earlier_cookies)
            return
        if response.status_code not in REDIRECTS:
            self._receipt.delete()
            return
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        answer = json.dumps([response.status_code, response["Location"], cookies])
        with transaction.atomic():
            # After another form, the same one is meant anew: join, leave, go back and join.
            FormReceipt.objects.filter(browser=self._browser).exclude(answer="").delete()
            self._receipt.update(answer=self._cipher.encrypt(answer.encode()).decode())

    def _claim(self) -> bool:
        try:
            with transaction.atomic():
                FormReceipt.objects.create(digest=self._digest, browser=self._browser, sent_at=clock.now())
        except IntegrityError:
            return False
        self._is_first = True
        return True

    def _repeat(self, receipt: FormReceipt) -> HttpResponse | None:
        status, location, lines = json.loads(self._cipher.decrypt(receipt.answer))
        cookies = SimpleCookie()
        for line in lines:
            cookies.load(line)
        # The CSRF check comes later, so nobody may push their own answer, with its cookies, on another browser.
        given = cookies.get(COOKIE_NAME)
        if self._browser not in (receipt.browser, given and browser_of(given.value)):
            return None
        self._earlier_cookies = cookies
        return HttpResponseRedirect(location, status=status)


class RepeatedFormMiddleware:
    """Stands outside all middleware that sets cookies, and ahead of the CSRF check."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if form := getattr(request, "sent_form", None):
            try:
                form.note(response)
            except DatabaseError as error:
                logger.warning("A form's answer could not be kept: %s", error)
        return response

    def process_view(self, request: Any, view: object, *_arguments: object) -> HttpResponse | None:
        token = read_token(request.COOKIES)
        # A change of language stores nothing, and works while the database is down.
        if request.method != "POST" or not token or view is set_language:
            return None
        if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
            return None
        try:
            limits.FORMS_PER_ADDRESS.spend(counted_address(request.META.get("REMOTE_ADDR", "")))
            request.sent_form = form = _SentForm(request, token)
            return form.earlier_answer()
        except (Refusal, *OUTAGES) as error:
            return explain(request, error)
