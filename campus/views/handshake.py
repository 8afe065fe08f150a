"""The addresses that a platform is given. A signature, and not a CSRF token, guards what they are sent."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_POST

from campus.launches import handshake
from campus.launches.message import Message, message_of
from campus.platforms.signing_keys import public_keys
from campus.views.deep_links import choice_page
from campus.views.frames import framed_by, launch_step, sites_of
from campus.views.tickets import launch_by_form, with_ticket


@never_cache
@require_GET
def keys(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"keys": public_keys()})


@csrf_exempt
@launch_step
def login(request: HttpRequest) -> HttpResponse:
    begun = handshake.begin(request.POST if request.method == "POST" else request.GET)
    return with_ticket(HttpResponseRedirect(begun.url), begun.nonce, begun.ticket)


@csrf_exempt
@require_POST
@launch_step
def launch(request: HttpRequest) -> HttpResponse:
    verified = handshake.finish(request.POST)
    message = message_of(verified)
    if message.deep_linking:
        return choice_page(request, verified, handshake.new_ticket(verified))
    if not _is_framed(request, message):
        return redirect("campus:arrive", verified.nonce)  # a form from another site brings no cookies
    context = {"launch": verified, "message": message, "ticket": handshake.new_ticket(verified)}
    return framed_by(render(request, "campus/open.html", context), sites_of(verified.platform, message))


def _is_framed(request: HttpRequest, message: Message) -> bool:
    """Older browsers do not say. In doubt we show the button, which works anywhere."""
    if destination := request.headers.get("Sec-Fetch-Dest"):
        return destination != "document"
    return message.presentation.document_target != "window"


@csrf_exempt
@require_POST
@launch_step
def open_window(request: HttpRequest, nonce: str) -> HttpResponse:
    launch_by_form(request, nonce)
    return with_ticket(redirect("campus:arrive", nonce), nonce, request.POST["ticket"])
