"""Who may open each URL of the site. A new URL must be added here."""

INSTRUCTOR = ("instructor",)
STAFF = ("ta", "instructor")
OWNER = ("student",)
MEMBERS = ("student", "classmate", *STAFF)
SIGNED_IN = (*MEMBERS, "outsider")
ANYONE = ("stranger", *SIGNED_IN)
NO_ROLE = ()  # it takes a token from a page, or from a platform

_NAMES = {
    ANYONE: """
        account_login account_logout account_signup account_inactive account_reset_password
        account_reset_password_done account_reset_password_from_key account_reset_password_from_key_done
        campus:keys
        health help manual ready
    """,
    SIGNED_IN: """
        home account account_change_password account_data account_delete account_set_password
        campus:find_account campus:link_account campus:unlink_account
        courses:invitation courses:list
    """,
    (*STAFF, "outsider"): "status",
    MEMBERS: """
        exams:detail exams:list exams:start
        practice:assignment practice:start_assignment
        next_term:leave
        practice:home practice:midterm practice:start practice:topics
        review:own_queries
    """,
    NO_ROLE: """
        campus:adopt campus:link_course
        campus:arrive campus:choose campus:first_visit campus:launch campus:login campus:open_window
        campus:register exams:preview exams:preview_working questions:image
    """,
    OWNER: """
        exams:attempt exams:clock exams:flag exams:progress exams:result exams:save
        exams:save_working exams:saved exams:self_mark exams:submit
        practice:check practice:drill practice:missed practice:self_mark practice:solution
        practice:new_try review:ask
    """,
    STAFF: """
        campus:column campus:links campus:send_again
        courses:people courses:person
        exams:accommodations exams:multipliers exams:print
        questions:detail questions:download questions:download_bank questions:history questions:list
        questions:preview questions:progress
        review:analysis_progress review:attempt review:exam review:export review:export_table review:gradebook
        review:late_text review:list review:mark_written review:marking review:adjust review:query
        review:question review:retry review:retry_all review:students review:withdraw review:written
        review:answered_queries review:close_attempt review:take_back review:worksheet
        review:mastery review:needs_help review:participation review:student review:wait_for_progress
    """,
    ("ta",): "review:undo_written",  # whoever gave the mark
    INSTRUCTOR: """
        campus:fetch_roster campus:unlink
        courses:change_person courses:claim_codes courses:invite courses:links courses:renew_join_code
        courses:roster courses:roster_preview courses:roster_undo courses:settings courses:withdraw
        exams:copy exams:delete exams:edit exams:file exams:new exams:new_course exams:new_file exams:publish
        exams:offers exams:unpublish
        next_term:archive next_term:copy next_term:delete
        practice:syllabus
        questions:attach_image questions:change_many
        questions:copy questions:discard_draft questions:edit questions:new questions:preview_draft
        questions:reserve questions:revert questions:save_draft questions:upload questions:withdraw
        review:declare review:regrade review:regrade_detail review:steer_regrade review:undo_regrade
    """,
}
AUDIENCES = {name: audience for audience, names in _NAMES.items() for name in names.split()}
