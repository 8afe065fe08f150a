from django.apps import AppConfig


class CampusConfig(AppConfig):
    name = "campus"

    def ready(self) -> None:
        from campus.scores.changes import note_edit, note_marks
        from exams.definition.edits import edited
        from exams.grades.marking import marks_changed

        edited.connect(note_edit)
        marks_changed.connect(note_marks)
