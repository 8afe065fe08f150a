"""The claims of a launch that we use. Moodle sends "" for what it lacks, and Canvas sends null."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, convert, field

from campus.models import Launch
from campus.people import described, name_in_private
from campus.platforms.addresses import checked
from campus.vocabulary import CORE, DEEP_LINKING, GRADEBOOK, ROSTER, role_among
from courses.models import Role
from courses.roster.person import Person

Id = Annotated[str, Meta(min_length=1, max_length=255, pattern=r"^[ -~]+\Z")]


class Titled(Struct):
    id: Id
    title: str | None = None

    def __str__(self) -> str:
        return " ".join((self.title or "Untitled").split())[:200]


class Records(Struct):
    person_sourcedid: str | None = None


class Presentation(Struct):
    document_target: str | None = None
    return_url: str | None = None


class Product(Struct):
    product_family_code: str | None = None


class Gradebook(Struct):
    scope: list[str] = []
    lineitem: str | None = None


class Roster(Struct):
    context_memberships_url: str | None = None


class DeepLinking(Struct):
    deep_link_return_url: str
    accept_multiple: bool = False
    data: Any = None


class Message(Struct, kw_only=True):
    version: Literal["1.3.0"] = field(name=f"{CORE}version")
    kind: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = field(name=f"{CORE}message_type")
    deployment: Id = field(name=f"{CORE}deployment_id")
    subject: Id = field(name="sub")
    roles: list[str] = field(name=f"{CORE}roles")
    context: Titled = field(name=f"{CORE}context")  # the course
    activity: Titled | None = field(name=f"{CORE}resource_link", default=None)
    name: str | None = None
    email: str | None = None
    custom: dict[str, Any] | list[Any] | None = field(name=f"{CORE}custom", default=None)  # PHP's {} is []
    records: Records = field(name=f"{CORE}lis", default_factory=Records)
    presentation: Presentation = field(name=f"{CORE}launch_presentation", default_factory=Presentation)
    product: Product = field(name=f"{CORE}tool_platform", default_factory=Product)
    gradebook: Gradebook = field(name=GRADEBOOK, default_factory=Gradebook)
    roster: Roster = field(name=ROSTER, default_factory=Roster)
    deep_linking: DeepLinking | None = field(name=f"{DEEP_LINKING}deep_linking_settings", default=None)

    def __post_init__(self) -> None:
        if self.kind == "LtiResourceLinkRequest":
            self.deep_linking = None
        elif self.deep_linking is None:
            raise ValueError("A request for deep linking needs its settings")
        else:
            checked(self.deep_linking.deep_link_return_url)  # a form is sent there

    @property
    def role(self) -> Role | None:
        return role_among(self.roles)

    @property
    def person(self) -> Person:
        return described(
            name=self.name,
            email=self.email,
            login=self.parameter("login"),
            student_id=self.records.person_sourcedid,
        )

    @property
    def full_name(self) -> str:
        return self.person.name or name_in_private(self.subject)

    @property
    def is_from_canvas(self) -> bool:
        return self.product.product_family_code == "canvas"

    @property
    def return_url(self) -> str:
        """On the platform's own site, which for Canvas is not the issuer's."""
        if self.deep_linking:
            return self.deep_linking.deep_link_return_url
        return self.presentation.return_url or ""

    def parameter(self, name: str) -> str:
        """A custom one. Those of an activity can be edited by its teachers."""
        return str(self.custom.get(name) or "") if isinstance(self.custom, dict) else ""


def message_of(launch: Launch) -> Message:
    return convert(launch.claims, Message)
