from ipaddress import ip_address

from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from courses.models import Course, User
from mockterm.demo.sample import sample_email

PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


def choose_role(request: HttpRequest) -> HttpResponse:
    """One-click sign-in, for the sample accounts and from this machine only."""
    is_local = ip_address(request.META["REMOTE_ADDR"]).is_loopback
    if not is_local or any(header in request.headers for header in PROXY_HEADERS):
        raise Http404
    if request.method != "POST":
        course = Course.objects.filter(enrolments__user__is_sample=True).order_by("pk").first()
        return render(request, "mockterm/demo.html", {"course": course})
    login(request, get_object_or_404(User, email=sample_email(request.POST.get("role", "")), is_sample=True))
    return redirect("home")
