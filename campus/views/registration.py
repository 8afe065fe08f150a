from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_GET

from campus.platforms import registration
from campus.views.frames import framed_by


@never_cache
@require_GET
@xframe_options_exempt
def register(request: HttpRequest, token: str) -> HttpResponse:
    """The platform opens this in a frame, and adds the address of its configuration. It has no form."""
    configuration_url = request.GET.get("openid_configuration", "")
    context: dict[str, object] = {}
    try:
        if configuration_url:
            platform_token = request.GET.get("registration_token", "")
            context["platform"] = registration.register(token, configuration_url, platform_token)
        elif not registration.open_links(token).exists():
            context["problem"] = registration.SPENT
    except registration.CannotConnect as problem:
        context["problem"] = problem
    response = render(request, "campus/register.html", context, status=403 if "problem" in context else 200)
    return framed_by(response, [configuration_url])
