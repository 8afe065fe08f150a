import secrets
import uuid
from datetime import datetime, timedelta
from math import ceil
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.urls import reverse
from django.utils import timezone

from courses.roster.person import Person

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that can be misread from a slide
INVITATION_LIFE = timedelta(days=14)


class UserManager(BaseUserManager["User"]):
    def create_user(self, email: str | None, password: str | None = None, **fields: Any) -> "User":
        user = self.model(email=email.lower() if email else None, **fields)
        user.set_password(password)
        user.save()
        return user


class User(AbstractBaseUser):
    email = models.EmailField(
        unique=True, null=True, blank=True, help_text="None for an account that a campus system made."
    )
    name = models.CharField(max_length=150)
    is_active = models.BooleanField(default=True)
    may_create_courses = models.BooleanField(default=False)
    is_operator = models.BooleanField(default=False, help_text="Runs the site itself.")
    is_sample = models.BooleanField(default=False, help_text="Made by the demo, and unusable outside it.")

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_campus_only(self) -> bool:
        """Nothing but a launch from a learning system can open it."""
        if self.email or self.has_usable_password():
            return False
        return not User.objects.filter(pk=self.pk, socialaccount__isnull=False).exists()


def new_code(length: int = 8) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def new_claim_code() -> str:
    return new_code(12)


def link_with_code(code: str) -> str:
    return f"{settings.SITE_URL}{reverse('courses:list', query={'code': code})}"


def new_token() -> str:
    return secrets.token_urlsafe(24)


def invitation_expiry() -> datetime:
    return timezone.now() + INVITATION_LIFE


class Course(models.Model):
    title = models.CharField(max_length=200)
    join_code = models.CharField(max_length=8, unique=True, default=new_code)
    time_zone = models.CharField(max_length=64, default="UTC")
    exam_date = models.DateField(
        null=True, blank=True, help_text="Of the real exam. Practice speeds up as it nears."
    )
    is_archived = models.BooleanField(default=False, help_text="Read-only, and off the list of courses.")
    deletion_touched_at = models.DateTimeField(
        null=True, blank=True, help_text="Set while the worker deletes the course, a batch at a time."
    )

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("exams:list", args=[self.pk])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def join_link(self) -> str:
        return link_with_code(self.join_code)

    def lock(self) -> None:
        """Until the transaction ends. Imports, claims and changes of staff take turns by it."""
        Course.objects.select_for_update(no_key=True).get(pk=self.pk)


class Role(models.TextChoices):
    STUDENT = "student", "Student"
    TA = "ta", "TA"
    INSTRUCTOR = "instructor", "Instructor"


class Enrolment(models.Model):
    """A place in a course. Work belongs to the place, which can exist before its account."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="enrolments")
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="enrolments")
    role = models.CharField(max_length=10, choices=Role, default=Role.STUDENT)
    is_active = models.BooleanField(default=True)
    name = models.CharField(max_length=150)
    email = models.EmailField(blank=True)
    login = models.CharField(max_length=150, blank=True)
    student_id = models.CharField(max_length=64, blank=True)
    section = models.CharField(max_length=150, blank=True)
    time_multiplier = models.DecimalField(
        max_digits=3, decimal_places=2, default=1, help_text="Of every time limit in the course."
    )
    is_simulated = models.BooleanField(default=False, help_text="One of the demo's made-up students.")
    is_self_declared = models.BooleanField(
        default=False, help_text="The name and email are the account's own word, not the roster's."
    )
    claim_code = models.CharField(
        max_length=12, blank=True, db_index=True, help_text="Gives this place to an account, once."
    )
    used_code = models.CharField(
        max_length=32, blank=True, help_text="The personal code or invitation token that this place took."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "user"], name="one_enrolment_per_course")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """Where this person starts in the course."""
        return reverse("exams:list" if self.is_staff else "practice:home", args=[self.course_id])

    @property
    def details(self) -> dict[str, str]:
        """What a roster says of someone."""
        return {name: getattr(self, name) for name in Person._fields}

    @property
    def sections(self) -> list[str]:
        """A roster may list someone in several."""
        return self.section.split(", ") if self.section else []

    @property
    def claim_link(self) -> str:
        return link_with_code(self.claim_code)

    @property
    def is_yet_to_join(self) -> bool:
        """A row of the roster that no account has taken."""
        return self.user_id is None and not self.is_simulated

    @property
    def is_staff(self) -> bool:
        return self.role != Role.STUDENT

    @property
    def is_instructor(self) -> bool:
        return self.role == Role.INSTRUCTOR

    @property
    def may_edit(self) -> bool:
        """Whether pages offer them the buttons that change the course."""
        return self.is_instructor and not self.course.is_archived

    def lock(self) -> None:
        """Until the transaction ends. Starting attempts, changing terms and asking staff take turns by it.

        What their terms depend on is read again.
        """
        locked = Enrolment.objects.select_for_update(no_key=True)
        self.refresh_from_db(fields=["section", "time_multiplier"], from_queryset=locked)

    def extra_minutes_on(self, minutes: int) -> int:
        """What their multiplier adds to a time limit, rounded up."""
        return ceil(minutes * (self.time_multiplier - 1))


class Invitation(models.Model):
    """A link that makes one person a member of staff. Accepting it deletes it."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=10, choices=Role)
    name = models.CharField(max_length=150, help_text="Whom it is meant for.")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    expires_at = models.DateTimeField(default=invitation_expiry)

    def __str__(self) -> str:
        return self.name

    @property
    def link(self) -> str:
        return settings.SITE_URL + reverse("courses:invitation", args=[self.token])


class Upload(models.Model):
    """A roster or gradebook, kept while its sender looks at what would be done with it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    sender = models.ForeignKey(Enrolment, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=255)
    data = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class LastForm(models.Model):
    """The form that someone sent last, and where it led. See `courses.repeats`."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    fingerprint = models.CharField(max_length=64, blank=True)
    sent_at = models.DateTimeField(default=timezone.now)
    location = models.TextField(blank=True, help_text="Empty until its view has finished.")
    messages = models.JSONField(default=list, help_text="The level and the text of each.")

    def __str__(self) -> str:
        return self.fingerprint


class RosterImport(models.Model):
    """An import that changed something, kept so that it can be undone."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="roster_imports")
    name = models.CharField(max_length=255, help_text="Of the file.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class ImportedChange(models.Model):
    """What an import did to one row of the roster."""

    class Kind(models.TextChoices):
        ADDED = "added"
        UPDATED = "updated"
        REMOVED = "removed"

    roster_import = models.ForeignKey(RosterImport, models.CASCADE, related_name="changes")
    place = models.ForeignKey(Enrolment, models.CASCADE, related_name="imported_changes")
    kind = models.CharField(max_length=10, choices=Kind)
    before = models.JSONField(default=dict, blank=True, help_text="The details that an update replaced.")

    def __str__(self) -> str:
        return f"{self.place}: {self.kind}"
