import json
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

BATCH = 200


def tagged(content: dict[str, Any]) -> dict[str, Any]:
    """A variant's content, with each part naming its family and keeping only that family's fields."""
    return content | {"parts": [_tagged_part(part) for part in content["parts"]]}


def _tagged_part(part: dict[str, Any]) -> dict[str, Any]:
    if part["key"] is None:
        family, own = "written", ["rubric", "model_answers"]
    elif part["key"]["form"]["kind"] in ("choice", "all_that_apply"):
        family, own = "choice", ["key", "options"]
    else:
        family, own = "maths", ["key", "answer"]
    return {"family": family} | {name: part[name] for name in ["name", "prompt", "weight", *own]}


def tag_variants(apps: Apps, _: object) -> None:
    variants = apps.get_model("questions", "Variant").objects
    last = 0
    while batch := list(variants.filter(pk__gt=last).order_by("pk").only("data")[:BATCH]):
        for variant in batch:
            content = tagged(json.loads(variant.data))
            variant.data = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
        variants.bulk_update(batch, ["data"])
        last = batch[-1].pk


class Migration(migrations.Migration):
    dependencies = [("questions", "0004_redraw_pools")]

    operations = [migrations.RunPython(tag_variants)]
