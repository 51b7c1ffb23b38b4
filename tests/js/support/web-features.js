/** Which features of the web a script or a style sheet names, as entries of MDN's compatibility data. */

import { createRequire } from "node:module";

import * as cssTree from "css-tree";
import * as espree from "espree";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const GLOBALS = { ...api, ...javascript.builtins };
const UNITS = {
  viewport_percentage_units_dynamic: /^dv/,
  viewport_percentage_units_small: /^sv/,
  viewport_percentage_units_large: /^lv/,
  container_query_length_units: /^cq/,
};

/** Whether each of the browsers, given as `{firefox: 121}`, has the feature without a flag or a prefix. */
export function isSupported(feature, browsers) {
  const isPlain = ({ flags, prefix, alternative_name }) => !flags && !prefix && !alternative_name;
  const covers = ({ version_added: first, version_removed: gone }, version) =>
    first && parseFloat(first.replace("≤", "")) <= version && !(parseFloat(gone) <= version);
  return Object.entries(browsers).every(([browser, version]) =>
    [feature.__compat.support[browser] ?? []].flat().some((support) => isPlain(support) && covers(support, version)),
  );
}

function* nodesOf(node) {
  if (node.type) yield node;
  for (const child of Object.values(node)) if (child && typeof child === "object") yield* nodesOf(child);
}

/**
 * Without types, `x.name` may be the member of any interface, so this gives for each name all that it could mean.
 * Members that the scripts define themselves are left out.
 */
export function featuresOfScripts(sources, ecmaVersion, browsers) {
  const nodes = sources.flatMap((source) => [...nodesOf(espree.parse(source, { ecmaVersion, sourceType: "module" }))]);
  const own = new Set(nodes.map((node) => node.key?.name ?? node.id?.name ?? (node.left?.object?.type === "ThisExpression" && node.left.property.name)));
  const interfaces = Object.values(GLOBALS).filter((owner) => owner.__compat && isSupported(owner, browsers));
  const found = new Map();
  const note = (name, ...meanings) => {
    const known = meanings.filter((meaning) => meaning?.__compat);
    if (known.length) found.set(name, known);
  };

  for (const { type, name, object, property, computed, callee } of nodes) {
    if (type === "Identifier" && /^[A-Z]/.test(name) && !own.has(name)) note(name, GLOBALS[name]);
    if (callee?.name && !own.has(callee.name)) note(callee.name, api[callee.name], api.Window[callee.name]);
    if (type !== "MemberExpression" || computed || property.type !== "Identifier") continue;
    const owner = { navigator: api.Navigator, document: api.Document }[object.name] ?? (/^[A-Z]/.test(object.name) && GLOBALS[object.name]);
    if (owner) note(`${object.name}.${property.name}`, owner[`${property.name}_static`] ?? owner[property.name]);
    else if (!own.has(property.name)) note(property.name, ...interfaces.map((each) => each[property.name]));
  }
  return found;
}

export function featuresOfStyles(sources) {
  const found = new Map();
  const note = (name, feature) => feature?.__compat && !/^:*-/.test(name) && found.set(name, [feature]);

  function visit({ type, name, property, unit }) {
    const declared = this.declaration?.property;
    if (type === "Declaration") note(property, css.properties[property]);
    if (type === "Identifier") note(`${declared}: ${name}`, css.properties[declared]?.[name]);
    if (type === "Atrule") note(`@${name}`, css["at-rules"][name]);
    if (type === "Feature") note(`@media ${name}`, css["at-rules"].media[name]);
    if (type === "FeatureRange") note("@media range", css["at-rules"].media.range_syntax);
    if (type === "NestingSelector" || (type === "Rule" && this.rule)) note("nesting", css.selectors.nesting);
    if (type.startsWith("Pseudo")) note(`:${name}`, css.selectors[name]);
    if (type === "Function") note(`${name}()`, css.types[name] ?? css.types.color[name] ?? css.types.gradient[name]);
    if (type === "Dimension") note(unit, css.types.length[Object.keys(UNITS).find((key) => UNITS[key].test(unit)) ?? unit]);
  }

  for (const source of sources) cssTree.walk(cssTree.parse(source, { parseCustomProperty: true }), visit);
  return found;
}
