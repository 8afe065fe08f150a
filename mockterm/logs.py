"""One JSON object a line, without answers or secrets.

Those hide in two places. A path can hold a token, so a request is named by its view. An exception's text can
quote what was typed, so an exception is named by its type and its stack.
"""

import json
import logging
import time
import traceback
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse

logger = logging.getLogger("mockterm.requests")

Handler = Callable[[HttpRequest], HttpResponse]
SAFE_TO_QUOTE = (OperationalError, ConnectionError, TimeoutError)  # they speak of servers, not of data


def log_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        started, cpu_started = time.perf_counter(), time.thread_time()
        response = get_response(request)
        fields = {
            "method": request.method,
            "view": _view(request),
            "status": response.status_code,
            "user": getattr(getattr(request, "_cached_user", None), "pk", None),  # without a query
            "ms": round(1000 * (time.perf_counter() - started), 1),
            "cpu_ms": round(1000 * (time.thread_time() - cpu_started), 1),
        }
        logger.info("request", extra={"fields": fields})
        return response

    return middleware


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": _message(record),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            line |= _described(error)
        return json.dumps(line)


def _message(record: logging.LogRecord) -> str:
    if isinstance(request := getattr(record, "request", None), HttpRequest):
        return f"{request.method} {_view(request)} failed"
    if record.name == "celery.app.trace" and (task := getattr(record, "data", None)):
        return f"Task {task['name']} failed"
    return record.getMessage()


def _view(request: HttpRequest) -> str | None:
    return request.resolver_match.view_name if request.resolver_match else None


def _described(error: BaseException) -> dict[str, Any]:
    name = type(error).__name__
    return {
        "error": f"{name}: {error}" if isinstance(error, SAFE_TO_QUOTE) else name,
        "stack": [
            f"{frame.f_code.co_filename}:{line} in {frame.f_code.co_name}"
            for frame, line in traceback.walk_tb(error.__traceback__)
        ],
    }
