import pytest


@pytest.mark.parametrize(
    "address",
    [
        "/courses/{huge}/",
        "/courses/{course}/people/{huge}/",
        "/courses/{course}/marking/written/overfitting/remedy/{huge}/",
        "/courses/{course}/marking/written/over%00fitting/remedy/",
    ],
)
def test_an_address_that_no_database_could_hold_is_not_found(address, instructor, client_of):
    response = client_of(instructor).post(address.format(course=instructor.course_id, huge=2**63))
    assert response.status_code == 404
