"""Leaves a device for each cookie that made its browser a player, and for no other.

The cookie of a browser that signed in with a password opened nothing by itself, and a copy may hold it. So that row
keeps only its session, which earns a new cookie at the browser's next request.
"""

from typing import Any

from django.db import migrations


def give_devices(apps: Any, schema_editor: Any) -> None:
    schema_editor.execute(
        """INSERT INTO game_signoutnote (browser, player_id, told, made_at)
        SELECT browser, player_id, told, seen_at FROM game_device WHERE NOT linked"""
    )
    unlinked = apps.get_model("game", "Device").objects.filter(linked=False)
    unlinked.filter(session_key="").delete()
    unlinked.update(browser=None)
    schema_editor.execute(
        """INSERT INTO game_device (browser, player_id, seen_at, linked, told, session_key, replaces, label)
        SELECT browser, id, seen_at, TRUE, FALSE, '', '', '' FROM game_player
        WHERE browser IS NOT NULL AND NOT EXISTS (SELECT 1 FROM game_device WHERE browser = game_player.browser)"""
    )


class Migration(migrations.Migration):
    dependencies = [("game", "0017_sign_out_notes")]

    operations = [migrations.RunPython(give_devices)]
