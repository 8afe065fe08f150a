from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from questions.ids import ID_PATTERN
from questions.views import bank, editor, history, images, many, new_question, preview, transfer


class IdConverter(StringConverter):
    regex = ID_PATTERN


register_converter(IdConverter, "question_id")

one_question = [
    path("", bank.question_detail, name="detail"),
    path("progress/", bank.progress, name="progress"),
    path("reserve/", bank.reserve, name="reserve"),
    path("withdraw/", bank.withdraw, name="withdraw"),
    path("preview/", preview.preview, name="preview"),
    path("download/", transfer.download_question, name="download"),
    path("copy/", new_question.copy, name="copy"),
    path("edit/", editor.edit, name="edit"),
    path("draft/", editor.save, name="save_draft"),
    path("draft/preview/", preview.preview_draft, name="preview_draft"),
    path("draft/discard/", editor.discard, name="discard_draft"),
    path("draft/image/", images.attach_image, name="attach_image"),
    path("history/", history.history, name="history"),
    path("history/<int:number>/revert/", history.revert, name="revert"),
]
# Apart from questions/, so that a question can be called "new".
whole_bank = [
    path("new/", new_question.new, name="new"),
    path("change/", many.change_many, name="change_many"),
    path("upload/", transfer.upload, name="upload"),
    path("download/", transfer.download_bank, name="download_bank"),
]

app_name = "questions"
urlpatterns = [
    path("courses/<int:course_id>/questions/", bank.question_list, name="list"),
    path("courses/<int:course_id>/questions/<question_id:slug>/", include(one_question)),
    path("courses/<int:course_id>/bank/", include(whole_bank)),
    path("images/<slug:digest>/", images.image, name="image"),
]
