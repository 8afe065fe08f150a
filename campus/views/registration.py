from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_GET

from campus.platforms import registration
from campus.platforms.addresses import origin_of
from campus.views.frames import framed_by


@never_cache
@require_GET
@xframe_options_exempt
def register(request: HttpRequest, token: str) -> HttpResponse:
    """The platform opens this in a frame, and adds the address of its configuration. It has no form."""
    configuration_url = request.GET.get("openid_configuration", "")
    # Hosted Canvas frames this from the school's own site, which nothing else names.
    home_url = origin_of(request.headers.get("Referer", "")) or origin_of(configuration_url)
    context: dict[str, object] = {}
    if not registration.open_links(token).exists():
        response = render(request, "campus/register.html", {"problem": registration.SPENT}, status=403)
        return framed_by(response, [configuration_url])
    if not configuration_url:
        return render(request, "campus/register.html")
    try:
        platform_token = request.GET.get("registration_token", "")
        context["platform"] = registration.register(token, configuration_url, platform_token, home_url)
    except registration.CannotConnect as problem:
        context["problem"] = problem
    response = render(request, "campus/register.html", context, status=403 if "problem" in context else 200)
    return framed_by(response, [configuration_url, home_url])
