from django.urls import include, path

from courses.views import home, invitations, links, people, person, roster, settings

app_name = "courses"
urlpatterns = [
    path("courses/", home.course_list, name="list"),
    path("invitations/<slug:token>/", invitations.invitation, name="invitation"),
    path("courses/<int:course_id>/settings/", settings.course_settings, name="settings"),
    path(
        "courses/<int:course_id>/people/",
        include(
            [
                path("", people.people, name="people"),
                path("join-code/", people.renew_join_code, name="renew_join_code"),
                path("invitations/", invitations.invite, name="invite"),
                path("invitations/<int:invitation_id>/withdraw/", invitations.withdraw, name="withdraw"),
                path("roster/", roster.upload_roster, name="roster"),
                path("roster/<uuid:upload_id>/", roster.preview_roster, name="roster_preview"),
                path("imports/<int:import_id>/undo/", roster.undo_roster, name="roster_undo"),
                path("codes/", roster.claim_codes, name="claim_codes"),
                path("links/", links.suggested_links, name="links"),
                path("<int:enrolment_id>/", person.person, name="person"),
                path("<int:enrolment_id>/change/", person.change, name="change_person"),
            ]
        ),
    ),
]
