from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("questions", "0002_variant_data_as_text"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="variant",
            name="distinct_variants",
        ),
        migrations.AddField(
            model_name="variant",
            name="flaws",
            field=models.JSONField(
                blank=True, default=list, help_text="Accepted, as fairer draws were too few."
            ),
        ),
        migrations.AddField(
            model_name="variant",
            name="is_outdated",
            field=models.BooleanField(default=False, help_text="An earlier release's checks drew it."),
        ),
        migrations.AddField(
            model_name="version",
            name="needs_recheck",
            field=models.BooleanField(default=False, help_text="It passed an earlier release's checks."),
        ),
        migrations.AddField(
            model_name="version",
            name="recheck_problem",
            field=models.TextField(blank=True, help_text="The newer check that failed. It is still dealt."),
        ),
        migrations.AlterField(
            model_name="variant",
            name="in_pool",
            field=models.BooleanField(
                default=True, help_text="Not if a regrade made it, or it was replaced."
            ),
        ),
        migrations.AddConstraint(
            model_name="variant",
            constraint=models.UniqueConstraint(
                condition=models.Q(("in_pool", True), ("is_outdated", False)),
                fields=("version", "seed", "fingerprint"),
                name="distinct_variants",
            ),
        ),
    ]
