import pytest

from courses.models import Role


@pytest.fixture
def author(instructor, client_of):
    return client_of(instructor)


@pytest.fixture
def colleague(member, client_of):
    return client_of(member("colleague", Role.INSTRUCTOR))
