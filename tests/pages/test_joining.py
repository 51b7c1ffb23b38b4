"""Joined modules must behave as the plain ones do. Node runs both."""

import subprocess

import pytest
from django.core.exceptions import ImproperlyConfigured

from canfield_site.assets.scripts import JOINED, join
from canfield_site.assets.styles import joined_sheet
from tests.support.programs import require

MODULES = {
    "app/entry.js": """
        import "./effect.js";
        import { count, raise as up } from "../lib/counter.js";
        import * as words from "../lib/words.js";
        console.log("entry", count, up(), count, words.greet("Zoë"), words.b, words.rest);
        export const later = async () => (await import("./late.js")).seen();
        export const named = (name) => import(`../lib/${name}.js`);
        export const art = new URL("../art/a.svg#x", import.meta.url).pathname.split("/").slice(-2);
    """,
    "app/effect.js": 'console.log("effect") // import "./nothing.js";\n',
    "app/late.js": """
        import {
          count,
        } from "../lib/counter.js";
        import { total } from "../lib/again.js";
        export const seen = () => [count, total, new Error().stack.match(/late.js:(\\d+)/)[1]];
    """,
    "app/unused.js": 'console.log("this must not run");',
    "lib/again.js": 'export { count as total } from "./counter.js";',
    "lib/counter.js": """
        console.log("counter");
        export let count = 1;
        export function raise() { count += 1; [count] = [count * 2]; return count++; }
    """,
    "lib/words.js": """
        const greet = (name) => `Hello,  ${name ? `dear  ${name} // too` : "you"} /* ! */`;
        export const { a: b = 2, ...rest } = { c: /["'`]\\/\\//.source };
        export { greet };
    """,
    "outsider.js": """
        import { count, raise } from "./lib/counter.js";
        import { art, later, named } from "./app/entry.js";
        raise();
        console.log(count, await later(), art, Object.keys(await named("words")));
    """,
}


def output_of(scripts, folder):
    for name, script in {**scripts, "package.json": b'{"type": "module"}'}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(script)
    done = subprocess.run([require("node"), folder / "outsider.js"], capture_output=True, text=True)
    assert done.stderr == ""
    return done.stdout


@pytest.mark.parametrize("entries", [["app/entry.js"], ["app/entry.js", "app/unused.js", "lib/again.js"]])
def test_joined_modules_run_once_in_order_and_share_their_variables(tmp_path, entries):
    plain = {name: source.encode() for name, source in MODULES.items()}
    served = join(plain, entries)

    assert output_of(served, tmp_path / "served") == output_of(plain, tmp_path / "plain")
    assert b"Hello" in served[JOINED] and b"Hello" not in served["lib/words.js"]
    assert b"late.js:" not in served[JOINED]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("await 1;", "outside any function"),
        ("for await (const a of []);", "outside any function"),
        ("export default 1;", "by name"),
        ('export * from "./b.js";', "by name"),
        ('import "./a.js";', "imports itself"),
        ('import "./c.js";', "c.js, which is not there"),
        ("const = ;", "syntax error"),
    ],
)
def test_what_cannot_be_joined_is_named(source, reason):
    with pytest.raises(ImproperlyConfigured, match=rf"a\.js cannot be joined.*{reason}"):
        join({"a.js": source.encode(), "b.js": b""}, ["a.js"])


def test_an_imported_sheet_keeps_its_pictures_and_its_texts():
    sheets = {
        "site/css/all.css": b'/* All. */@import "../../game/css/a.css";b{}',
        "game/css/a.css": b'  a { mask: url("../art/a.svg"); content: "/* x */"; }',
    }
    assert (
        joined_sheet("site/css/all.css", sheets) == b'a { mask: url("../../game/art/a.svg"); content: "/* x */"; }b{}'
    )
