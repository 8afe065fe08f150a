from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F, Q


def outdate_pools(apps: Apps, schema_editor: object) -> None:
    """The bulk worker then fills each pool anew. The old variants are dealt until there are enough new."""
    in_use = Q(question__current=F("pk")) | Q(question__latest=F("pk"))
    versions = apps.get_model("questions", "Version").objects.filter(in_use, problem="")
    variants = apps.get_model("questions", "Variant").objects.filter(version__in=versions, in_pool=True)
    variants.update(is_outdated=True)
    variants.filter(version__passed=False).update(in_pool=False)
    versions.update(pool_size=0, exhausted=False, needs_recheck=F("passed"))


class Migration(migrations.Migration):
    dependencies = [("questions", "0003_fair_variants")]

    operations = [migrations.RunPython(outdate_pools, migrations.RunPython.noop)]
