from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from courses.compiled import compiled_once


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        found = self.session_key and _session_data(self.session_key, timezone.now())
        return self.decode(found[0]) if found else super().load()


@compiled_once
def _session_data(key: str, now: datetime) -> QuerySet[Session, str]:
    return Session.objects.filter(pk=key, expire_date__gt=now).values_list("session_data", flat=True)
