from django.conf import settings
from django.db import models
from django.utils import timezone

from courses.models import Course, Enrolment, Role, User
from exams.models import Exam

URL_LENGTH = 1000


class SigningKey(models.Model):
    """Signs what we send to platforms. The newest is in use."""

    private_pem = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"The key of {self.created_at:%Y-%m-%d}"


class RegistrationLink(models.Model):
    """Lets one platform connect itself, once."""

    digest = models.CharField(max_length=64, unique=True, help_text="Of its token, which is not kept.")
    name = models.CharField(max_length=100, blank=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Platform(models.Model):
    """One registration with a learning system. Hosted Canvas has one issuer for all of its schools."""

    name = models.CharField(max_length=100, help_text="What people call it, such as Moodle.")
    issuer = models.CharField(max_length=255)
    client_id = models.CharField(max_length=255)
    deployments = models.JSONField(default=list, help_text="The ids of those that may launch.")
    auth_url = models.CharField(max_length=URL_LENGTH)
    token_url = models.CharField(max_length=URL_LENGTH)
    keys_url = models.CharField(max_length=URL_LENGTH)
    home_url = models.CharField(max_length=URL_LENGTH, help_text="Where people open it.")
    site_url = models.CharField(max_length=URL_LENGTH, help_text="Our own address, as it was told it.")

    keys = models.JSONField(default=list, blank=True, help_text="Its public keys, as last fetched.")
    keys_asked_at = models.DateTimeField(null=True, blank=True)
    is_fetching_keys = models.BooleanField(default=False)

    # See `campus.scores.turns`.
    turn = models.PositiveBigIntegerField(default=0)
    next_turn_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0, help_text="Requests in a row that it could not take.")
    problem = models.TextField(blank=True, help_text="With the last of those.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "client_id"], name="one_platform_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def move_advice(self) -> str:
        """What to do if this site's address has changed, as it may with a restore."""
        if self.site_url == settings.SITE_URL:
            return ""
        return (
            f"{self} knows this site as {self.site_url}, but it is now {settings.SITE_URL}. Change the "
            "tool’s addresses there to those that `mockterm lti list` prints. The next launch clears this."
        )


class Identity(models.Model):
    """Someone on a platform, and the account that their launches open."""

    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)
    user = models.ForeignKey(User, models.CASCADE, related_name="campus_identities")

    class Meta:
        verbose_name_plural = "identities"
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_per_identity"),
            models.UniqueConstraint(fields=["issuer", "user"], name="one_identity_per_issuer"),
        ]

    def __str__(self) -> str:
        return f"{self.subject} at {self.issuer}"


class Launch(models.Model):
    """A click on the platform that has been verified, kept while it leads somewhere."""

    nonce = models.CharField(max_length=64, primary_key=True, help_text="Unique, so that none is replayed.")
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="+")
    claims = models.JSONField()
    ticket_digest = models.CharField(max_length=64, help_text="Of the secret that its browser holds.")
    created_at = models.DateTimeField(default=timezone.now)
    is_spent = models.BooleanField(default=False, help_text="It has signed someone in, and cannot again.")

    class Meta:
        verbose_name_plural = "launches"

    def __str__(self) -> str:
        return self.nonce


class CourseLink(models.Model):
    """A course on a platform, and the one here that it opens. Several may open the same."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="links")
    deployment = models.CharField(max_length=255)
    context = models.CharField(max_length=255, help_text="The platform's id for its course.")
    course = models.ForeignKey(Course, models.CASCADE, related_name="campus_links")
    title = models.CharField(max_length=200, help_text="Of the platform's course.")
    roster_url = models.CharField(max_length=URL_LENGTH, blank=True)
    adopted = models.JSONField(
        default=list, blank=True, help_text="Ids of other courses, whose activities open this one's exams."
    )
    compare_at = models.DateTimeField(default=timezone.now, help_text="When all its scores are next read.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["platform", "deployment", "context"], name="one_link_per_context")
        ]

    def __str__(self) -> str:
        return self.title


class Member(models.Model):
    """Someone who has come through a course's link, and their place here."""

    link = models.ForeignKey(CourseLink, models.CASCADE, related_name="members")
    subject = models.CharField(max_length=255)
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="campus_members")
    role = models.CharField(max_length=10, choices=Role, help_text="On the platform.")
    seen_at = models.DateTimeField(default=timezone.now, help_text="The time of their latest launch.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "subject"], name="one_member_per_subject")]

    def __str__(self) -> str:
        return str(self.enrolment)


class Column(models.Model):
    """A column of the platform's gradebook, which LTI calls a line item."""

    link = models.ForeignKey(CourseLink, models.CASCADE, related_name="columns")
    url = models.CharField(max_length=URL_LENGTH)
    exam = models.ForeignKey(Exam, models.CASCADE, null=True, blank=True, related_name="campus_columns")
    title = models.CharField(max_length=200, help_text="Of the activity on the platform.")
    is_read_first = models.BooleanField(
        default=False, help_text="The platform would let a score overwrite a teacher's own grade."
    )
    seen_at = models.DateTimeField(default=timezone.now, help_text="The time of its latest launch.")
    failed_at = models.DateTimeField(null=True, blank=True, help_text="When it last met an outage.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "url"], name="one_column_per_address")]

    def __str__(self) -> str:
        return self.title


class EarlierWork(models.Model):
    """Someone began this exam in an account that they have since deleted or unlinked.

    A new account has all of its attempts again, so its score waits for staff.
    """

    exam = models.ForeignKey(Exam, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, db_index=True, help_text="Of their issuer and subject.")
    user = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="+", help_text="If it was only unlinked."
    )

    def __str__(self) -> str:
        return self.digest


class ScoreChange(models.Model):
    """A member's marks have changed. Grading only inserts these, and so waits for no lock."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_constraint=False)

    def __str__(self) -> str:
        return str(self.member)


class Delivery(models.Model):
    """The score that one cell of the gradebook should hold, and how far it has come."""

    class State(models.TextChoices):
        WAITING = "waiting", "Waiting to be sent"
        SENT = "sent", "Sent"
        REFUSED = "refused", "Refused"
        HELD = "held", "Held back"
        WITHDRAWN = "withdrawn", "No longer final or released"

    column = models.ForeignKey(Column, models.CASCADE, related_name="deliveries")
    member = models.ForeignKey(Member, models.CASCADE, related_name="deliveries")
    earned = models.DecimalField(max_digits=8, decimal_places=2)
    points = models.DecimalField(max_digits=8, decimal_places=2)
    handed_in_at = models.DateTimeField()

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    due_at = models.DateTimeField(null=True, blank=True, db_index=True, help_text="Of the next try, if any.")
    tries = models.PositiveIntegerField(default=0, help_text="At this score.")
    problem = models.TextField(blank=True, help_text="With the last try.")
    is_approved = models.BooleanField(default=False, help_text="It was held back, and staff want it sent.")

    stamped_at = models.DateTimeField(null=True, blank=True, help_text="The timestamp of the last try.")
    offered = models.JSONField(default=list, blank=True, help_text="Each share that may have arrived.")
    sent = models.CharField(max_length=30, blank=True, help_text="The last score that it took, in words.")
    sent_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "deliveries"
        constraints = [models.UniqueConstraint(fields=["column", "member"], name="one_delivery_per_cell")]

    def __str__(self) -> str:
        return f"{self.earned.normalize():f} of {self.points.normalize():f}"

    @property
    def share(self) -> float:
        return float(self.earned / self.points)
