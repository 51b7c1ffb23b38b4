"""Joins the modules that some entries import into one file, in which each runs when it is first used.

Every module keeps its address and has one instance: at a joined module's address stands a stub that hands on its
exports, and the other modules take what they import straight from the joined file.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

import tree_sitter_javascript
from django.core.exceptions import ImproperlyConfigured
from rjsmin import jsmin
from tree_sitter import Language, Node, Parser, Query, QueryCursor

from canfield_site.assets.paths import address_of, resolve

JOINED = "joined.js"

# Importers of an `export let` follow it: they read it again after each assignment.
_LOADER = """
const $ran = {}, $followers = [];
export const $use = (name) => ($ran[name] ??= $modules[name]());
export const $follow = (read) => $followers.push(read);
const $assigned = (value) => ($followers.forEach((read) => read()), value);
"""

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_PARTS = Query(
    _JAVASCRIPT,
    """
    [(string) (template_string)] @text
    [(assignment_expression) (augmented_assignment_expression) (update_expression)] @assignment
    [(await_expression) (for_in_statement "await")] @wait
    """,
)
_FUNCTIONS = {"arrow_function", "function_declaration", "function_expression", "method_definition"}
_GENERATORS = {"generator_function", "generator_function_declaration"}
_RELATIVE = re.compile(r"""["'`](\.\.?/[\w./-]*)""")

# From one byte to another, and what comes in their place.
Edit = tuple[int, int, str]


class Module:
    def __init__(self, name: str, source: bytes) -> None:
        self.name, self.source = name, source
        self.root = Parser(_JAVASCRIPT).parse(source).root_node
        self.statements = [node for node in self.root.children if node.type in ("import_statement", "export_statement")]
        # Each statement that names another module, with that module.
        self.links = {
            node: resolve(_text(address)[1:-1], name)
            for node in self.statements
            if (address := node.child_by_field_name("source"))
        }

    @cached_property
    def exports(self) -> dict[str, str]:
        """The expression behind each name."""
        exports: dict[str, str] = {}
        for node in self.statements:
            if node.type == "import_statement":
                continue
            if {child.type for child in node.children} & {"default", "*", "namespace_export"}:
                raise self.fault("it has `export default` or `export *`. Export by name")
            if declaration := node.child_by_field_name("declaration"):
                exports |= {name: name for name in _declared(declaration)}
            else:
                owner = f"{_use(self.links[node])}." if node in self.links else ""
                exports |= {alias: owner + name for name, alias in _specifiers(node)}
        return exports

    @cached_property
    def variables(self) -> set[str]:
        """Its own exports that may be assigned to."""
        declarations = (node.child_by_field_name("declaration") or node for node in self.root.children)
        names = (name for node in declarations if _text(node).startswith(("let ", "var ")) for name in _declared(node))
        return set(names) & set(self.exports.values())

    def fault(self, reason: str) -> ImproperlyConfigured:
        return ImproperlyConfigured(f"The static file {self.name} cannot be joined with the others: {reason}.")


def join(scripts: Mapping[str, bytes], entries: Iterable[str]) -> dict[str, bytes]:
    """The scripts as they are served, and JOINED."""
    modules = {name: Module(name, source) for name, source in scripts.items()}
    joined = _imported_by(entries, modules)
    changing: set[str] = set()
    for module in joined.values():
        if module.variables or _hands_on(module, changing):
            changing.add(module.name)
    served = {
        name: _stub(module, changing) if name in joined else _linked(module, joined, changing)
        for name, module in modules.items()
    }
    definitions = ",\n".join(_definition(module, changing) for module in joined.values())
    served[JOINED] = f"{_LOADER}const $modules = {{\n{definitions}\n}};\n"
    return {name: text.encode() for name, text in served.items()}


def _imported_by(entries: Iterable[str], modules: Mapping[str, Module]) -> dict[str, Module]:
    """Each after those that it imports."""
    names = list(entries)
    for name in names:
        for imported in modules[name].links.values():
            if imported not in modules:
                raise modules[name].fault(f"it imports {imported}, which is not there")
            if imported not in names:
                names.append(imported)
    try:
        order = TopologicalSorter({name: modules[name].links.values() for name in names}).static_order()
        return {name: modules[name] for name in order}
    except CycleError as error:
        cycle = error.args[1]
        raise modules[cycle[0]].fault(f"it imports itself, through {', '.join(cycle[1:-1])}") from None


def _hands_on(module: Module, changing: set[str]) -> bool:
    return any(
        node.type == "export_statement" or alias in module.exports.values()
        for node, imported in module.links.items()
        if imported in changing
        for _name, alias in _specifiers(node)
    )


def _definition(module: Module, changing: set[str]) -> str:
    if module.root.has_error:
        raise module.fault("it has a syntax error")
    parts = QueryCursor(_PARTS).captures(module.root)
    if any(not _lies_in(node, _FUNCTIONS | _GENERATORS) for node in parts.get("wait", ())):
        raise module.fault("it has an `await` outside any function")

    edits: list[Edit] = []
    for node in module.statements:
        declaration = node.child_by_field_name("declaration")
        edits.append((node.start_byte, declaration.start_byte if declaration else node.end_byte, ""))
    for node in parts.get("assignment", ()):
        if module.variables & set(re.findall(r"[\w$]+", _text(node.child_by_field_name("left") or node))):
            edits += [(node.start_byte, node.start_byte, "$assigned("), (node.end_byte, node.end_byte, ")")]
    # The minifier would change the text in a template that lies within another, so it gets a number for each.
    templates: list[str] = []
    for node in parts.get("text", ()):
        if not (node.parent in module.links or _lies_in(node, {"template_string"})):
            text = _from_joined(_text(node), module.name)
            if node.type == "template_string":
                templates.append(text)
                text = f"`@{len(templates) - 1}`"
            edits.append((node.start_byte, node.end_byte, text))

    imports = "".join(_bindings(node, imported, changing) for node, imported in module.links.items())
    shape = "get {0}() {{ return {1}; }}" if module.name in changing else "{0}: {1}"
    exports = ",".join(
        name if value == name and module.name not in changing else shape.format(name, value)
        for name, value in module.exports.items()
    )
    body = jsmin(f"{imports}{_edited(module.source, edits)}\n;return {{{exports}}};")
    body = re.sub(r"`@(\d+)`", lambda number: templates[int(number[1])], body)
    return f"{json.dumps(module.name)}(){{{body}}}"


def _from_joined(literal: str, name: str) -> str:
    """A quoted text that begins with ./ or ../ is taken for an address relative to its module."""
    path = _RELATIVE.match(literal)
    if path is None:
        return literal
    folder, _, file = path[1].rpartition("/")
    return f"{literal[0]}{address_of(resolve(folder, name), JOINED)}/{file}{literal[path.end() :]}"


def _stub(module: Module, changing: set[str]) -> str:
    taking = _taking(", ".join(module.exports), module.name, changing)
    return f"{_import_of_loader(module)}\nexport {taking}\n"


def _linked(module: Module, joined: Mapping[str, Module], changing: set[str]) -> str:
    """Every line keeps its number."""
    edits = [
        (node.start_byte, node.end_byte, _bindings(node, imported, changing) + "\n" * _text(node).count("\n"))
        for node, imported in module.links.items()
        if imported in joined and node.type == "import_statement"
    ]
    return (_import_of_loader(module) if edits else "") + _edited(module.source, edits)


def _import_of_loader(module: Module) -> str:
    return f'import {{ $follow, $use }} from "{address_of(JOINED, module.name)}";'


def _bindings(statement: Node, imported: str, changing: set[str]) -> str:
    """What stands for an import."""
    if statement.type == "export_statement":
        return f"{_use(imported)};"
    if whole := re.match(r"import\s*\*\s*as\s+([\w$]+)", _text(statement)):
        return f"const {whole[1]} = {_use(imported)};"
    names = (name if name == alias else f"{name}: {alias}" for name, alias in _specifiers(statement))
    return _taking(", ".join(names), imported, changing)


def _taking(names: str, module: str, changing: set[str]) -> str:
    taking = f"{{ {names} }} = {_use(module)}"
    return f"let {taking}; $follow(() => ({taking}));" if module in changing else f"const {taking};"


def _use(name: str) -> str:
    return f"$use({json.dumps(name)})"


def _specifiers(node: Node) -> Iterator[tuple[str, str]]:
    """Each `name as alias` of an import or an export."""
    if node.type in ("import_specifier", "export_specifier"):
        words = _text(node).split()
        yield words[0], words[-1]
    elif not node.child_by_field_name("declaration"):
        for child in node.named_children:
            yield from _specifiers(child)


def _declared(node: Node) -> Iterator[str]:
    if node.type in ("identifier", "shorthand_property_identifier_pattern"):
        yield _text(node)
    elif part := next(filter(None, map(node.child_by_field_name, ("name", "left", "value"))), None):
        yield from _declared(part)
    else:
        for child in node.named_children:
            yield from _declared(child)


def _lies_in(node: Node, types: set[str]) -> bool:
    return node.parent is not None and (node.parent.type in types or _lies_in(node.parent, types))


def _edited(source: bytes, edits: Iterable[Edit]) -> str:
    pieces, done = [], 0
    for start, end, text in sorted(edits):
        if start >= done:
            pieces += [source[done:start].decode(), text]
            done = end
    return "".join(pieces) + source[done:].decode()


def _text(node: Node) -> str:
    return (node.text or b"").decode()
