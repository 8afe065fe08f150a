from django.apps import AppConfig


class CampusConfig(AppConfig):
    name = "campus"

    def ready(self) -> None:
        from campus.scores.changes import note_edit, note_link, note_marks
        from courses.claims import linked
        from exams.definition.edits import edited
        from exams.grades.marking import marks_changed

        edited.connect(note_edit)
        linked.connect(note_link)
        marks_changed.connect(note_marks)
