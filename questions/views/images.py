"""Attaches an image in the editor, and serves one."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST, require_safe

from courses.access import CourseRequest, for_instructors, signed_in_user
from courses.models import Enrolment
from questions.format.images import MAX_IMAGE_BYTES, SVG, BadImage, read_image
from questions.image_links import signature
from questions.images import attach
from questions.models import Image

# No script runs in an <img>. This stops one in an SVG file that is opened by itself.
INERT = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"


@require_POST
@for_instructors
def attach_image(request: CourseRequest, slug: str) -> HttpResponse:
    uploads = request.FILES.getlist("image")
    if len(uploads) != 1:
        return JsonResponse({"refused": "Choose one image."}, status=400)
    file_name = uploads[0].name or ""
    try:
        file = read_image(uploads[0].read(MAX_IMAGE_BYTES + 1))
    except BadImage as fault:
        return JsonResponse({"refused": f"{file_name} {fault}"}, status=400)
    return JsonResponse({"name": attach(request.enrolment.course, slug, file_name, file)})


@require_safe
@login_required
def image(request: HttpRequest, digest: str) -> HttpResponse:
    if not constant_time_compare(request.GET.get("for", ""), signature(request, digest)):
        raise Http404
    courses = Enrolment.objects.filter(user=signed_in_user(request), is_active=True).values("course")
    found = Image.objects.filter(digest=digest, course__in=courses).first()
    if found is None:
        raise Http404
    headers = {
        "Content-Type": found.media_type,
        "Content-Security-Policy": INERT,
        "Content-Disposition": "attachment" if found.media_type == SVG else "inline",
        "Cache-Control": "private, max-age=86400",
    }
    return HttpResponse(bytes(found.data), headers=headers)
