from django.urls import reverse

from campus.platforms.registration import connect
from tests.support.campus_provider import Person, query_of
from tests.support.launches import INSTRUCTOR, launch, press
from tests.support.stand_in_lms import StandInLms


def test_linking_a_launch_makes_the_provider_ask_who_is_there(sso):
    ben = Person("ben")
    ben.register()  # and leaves the computer, signed in here and at the provider
    with StandInLms(dict) as lms:
        connect(**lms.registration)
        press(launch(lms, "ana", ben, roles=[INSTRUCTOR]), "Sign in")
    assert query_of(ben.get(reverse("sso:start")).url).get("prompt") == "login"
