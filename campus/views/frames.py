"""The few pages that a platform may show in a frame. They need no cookie, and know no account."""

from collections.abc import Iterable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt

from campus.launches.handshake import BadLaunch
from campus.launches.message import Message
from campus.models import Platform
from campus.platforms.addresses import origin_of
from courses.access import View


def framed_by(response: HttpResponse, urls: Iterable[str]) -> HttpResponse:
    """Lets the sites of these addresses frame the page and take its form, and no others."""
    if origins := sorted({origin_of(url) for url in urls} - {""}):
        usual: Any = settings.CONTENT_SECURITY_POLICY["DIRECTIVES"]
        policy = usual | {"frame-ancestors": origins, "form-action": [*usual["form-action"], *origins]}
        directives = (" ".join([name, *values]) for name, values in policy.items())
        response["Content-Security-Policy"] = "; ".join(directives)
    return response


def sites_of(platform: Platform | None, message: Message | None = None) -> list[str]:
    if platform is None:
        return []
    return [platform.home_url, message.return_url if message else ""]


def launch_step(view: View) -> View:
    """Turns `BadLaunch` into a plain page. The content security policy alone then says who may frame it."""

    @wraps(view)
    def refusing(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, **kwargs)
        except BadLaunch as refusal:
            context = {"reason": str(refusal), "platform": refusal.platform}
            response = render(request, "campus/refused.html", context, status=403)
            return framed_by(response, sites_of(refusal.platform, refusal.message))

    return never_cache(xframe_options_exempt(refusing))
