from django.urls import include, path

from campus.views import accounts, arrival, course, course_links, deep_links, handshake, registration

app_name = "campus"
urlpatterns = [
    path("lti/keys/", handshake.keys, name="keys"),
    path("lti/login/", handshake.login, name="login"),
    path("lti/launch/", handshake.launch, name="launch"),
    path("lti/register/<slug:token>/", registration.register, name="register"),
    path(
        "lti/launches/<slug:nonce>/",
        include(
            [
                path("", arrival.arrive, name="arrive"),
                path("first-visit/", arrival.first_visit, name="first_visit"),
                path("course/", course_links.link_course, name="link_course"),
                path("copy/", course_links.adopt, name="adopt"),
                path("window/", handshake.open_window, name="open_window"),
                path("choice/", deep_links.choose, name="choose"),
            ]
        ),
    ),
    path("accounts/campus/find/", accounts.find_account, name="find_account"),
    path("accounts/campus/unlink/", accounts.unlink_account, name="unlink_account"),
    path("accounts/campus/link/", accounts.link_account, name="link_account"),
    path(
        "courses/<int:course_id>/campus/",
        include(
            [
                path("", course.links, name="links"),
                path("links/<int:link_id>/roster/", course.fetch_roster, name="fetch_roster"),
                path("links/<int:link_id>/unlink/", course.unlink, name="unlink"),
                path("columns/<int:column_id>/", course.column, name="column"),
                path("columns/<int:column_id>/send/", course.send_again, name="send_again"),
            ]
        ),
    ),
]
