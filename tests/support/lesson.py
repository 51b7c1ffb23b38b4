import json
import subprocess
from functools import cache

from tests.support.programs import require
from tests.support.server import ROOT


@cache
def lesson_steps():
    """What lesson/steps.js exports."""
    module = (ROOT / "canfield_site/static/game/js/lesson/steps.js").as_uri()
    script = f'console.log(JSON.stringify(await import("{module}")))'
    return json.loads(subprocess.check_output([require("node"), "--input-type=module", "--eval", script]))
