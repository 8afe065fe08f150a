from importlib import import_module

from django.apps.registry import Apps
from django.db import migrations

BATCH = 200

tagged = import_module("questions.migrations.0005_tag_parts_with_their_family").tagged


def tag_corrections(apps: Apps, _: object) -> None:
    corrections = apps.get_model("review", "Correction").objects
    last = 0
    while batch := list(corrections.filter(pk__gt=last).order_by("pk").only("data")[:BATCH]):
        replayed = [correction for correction in batch if correction.data]
        for correction in replayed:
            correction.data = tagged(correction.data)
        corrections.bulk_update(replayed, ["data"])
        last = batch[-1].pk


class Migration(migrations.Migration):
    dependencies = [("review", "0002_rename_outcome_to_effect")]

    operations = [migrations.RunPython(tag_corrections)]
