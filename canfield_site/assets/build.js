/**
 * Bundles the scripts and styles of ../static/ into built/, each at the address of its source.
 * With --check it writes nothing, and fails if built/ is out of date.
 */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, brotliDecompressSync } from "node:zlib";

import { build } from "esbuild";

const [BUILT, STATIC, TEMPLATES] = ["built", "../static", "../../templates"].map((path) => fileURLToPath(new URL(path, import.meta.url)));
/** Those of docs/public-api.md. */
const PUBLIC = ["game/js/page.js", "game/js/table.js", "game/js/viewer.js"];
/** These must run without the shared chunk. */
const STANDALONE = ["site/js/early-start.js", "game/js/offline/worker.js"];
const SHARED = "site/js/shared.js";
/** A bundle this long also gets a Brotli copy, which is an eighth smaller than the gzip one that the server makes. */
const LONG_BUNDLE = 30_000;

const isPacked = (name) => name.endsWith(".br");
const read = (folder, name) => String((isPacked(name) ? brotliDecompressSync : String)(readFileSync(join(folder, name))));
const named = (pattern, text) => [...text.matchAll(pattern)].map((match) => match[1]);
const unique = (names) => [...new Set(names)].sort();
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith("."))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));

const bundle = (entryPoints, options) =>
  build({
    entryPoints,
    absWorkingDir: STATIC,
    outbase: ".",
    outdir: ".",
    allowOverwrite: true,
    write: false,
    bundle: true,
    format: "esm",
    minify: true,
    charset: "utf8",
    target: ["chrome", "firefox", "safari"].map((name) => name + read(TEMPLATES, "_old_browser.html").match(`${name}="([\\d.]+)"`)[1]),
    sourcemap: true,
    sourcesContent: false,
    metafile: true,
    loader: { ".svg": "file" },
    assetNames: "[dir]/[name]",
    chunkNames: "site/js/chunk-[hash]",
    ...options,
  });

/** Counts `import()` too. */
function refuseCycles(inputs) {
  const cleared = new Set([SHARED]);
  const visit = (name, path) => {
    if (path.includes(name)) throw new Error(`Import cycle: ${[...path.slice(path.indexOf(name)), name].join(" -> ")}`);
    if (cleared.has(name) || !inputs[name]) return;
    for (const imported of inputs[name].imports) visit(imported.path, [...path, name]);
    cleared.add(name);
  };
  for (const name of Object.keys(inputs)) visit(name, []);
}

/** The files that a source names by `staticUrl("…")`, which esbuild does not follow. */
const fetchedBy = (source) => named(/staticUrl\("([^"]+)"\)/g, read(STATIC, source));

/** For each entry: the modules that it needs before it runs, and all that it may ever ask for. */
function needsOf(entries, outputs) {
  const reach = (entry, next) => {
    const found = new Set([entry]);
    for (const name of found) if (outputs[name]) next(outputs[name]).forEach((other) => found.add(other));
    return [...found];
  };
  const atOnce = ({ imports }) => imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => path);
  const ever = ({ imports, inputs }) => [...imports.map(({ path }) => path), ...Object.keys(inputs).flatMap(fetchedBy)];
  return Object.fromEntries(entries.map((entry) => [entry, { at_once: reach(entry, atOnce).reverse(), ever: reach(entry, ever) }]));
}

/** Names a chunk after its first source instead of its content. The length stays, so the source maps stay right. */
function withStableNames(outputs) {
  const names = new Map(
    Object.entries(outputs)
      .filter(([name]) => /chunk-\w{8}\.js$/.test(name))
      .map(([name, { inputs }]) => [name.slice(-11, -3), createHash("sha256").update(Object.keys(inputs)[0]).digest("hex").slice(0, 8)]),
  );
  return (text) => text.replace(/(?<=chunk-)\w{8}(?=\.js)/g, (hash) => names.get(hash));
}

/** The server has the sources under source/, since the bundles have taken their addresses. */
function withServedSources(name, text) {
  const [map, folder] = [JSON.parse(text), posix.dirname(name)];
  map.sources = map.sources.map((source) => posix.relative(folder, posix.join("source", posix.join(folder, source))));
  return `${JSON.stringify(map)}\n`;
}

async function builtFiles() {
  const inTemplates = filesIn(TEMPLATES).flatMap((name) => named(/\{% static "([^"]+\.(?:js|css))" %\}/g, read(TEMPLATES, name)));
  const scripts = unique([...inTemplates, ...PUBLIC]).filter((name) => name.endsWith(".js") && !STANDALONE.includes(name));
  const { inputs } = (await bundle(scripts, { splitting: true, sourcemap: false })).metafile;
  refuseCycles(inputs);
  // As entries, these get their own address instead of a chunk's.
  const late = Object.values(inputs).flatMap(({ imports }) => imports.filter(({ kind }) => kind === "dynamic-import").map(({ path }) => path));
  const styles = unique([...inTemplates, ...Object.keys(inputs).flatMap(fetchedBy)]).filter((name) => name.endsWith(".css"));
  const results = await Promise.all([
    bundle(unique([...scripts, ...late]), { splitting: true, inject: [SHARED] }),
    bundle([...STANDALONE, ...styles]),
  ]);

  const outputs = Object.assign({}, ...results.map(({ metafile }) => metafile.outputs));
  const stable = withStableNames(outputs);
  const files = new Map([["needs.json", stable(`${JSON.stringify(needsOf([...scripts, ...styles], outputs), null, 1)}\n`)]]);
  for (const { path, text } of results.flatMap(({ outputFiles }) => outputFiles)) {
    const name = stable(relative(STATIC, path));
    files.set(name, name.endsWith(".map") ? withServedSources(name, text) : stable(text));
    if (!name.endsWith(".map") && text.length > LONG_BUNDLE) files.set(`${name}.br`, files.get(name));
  }
  return files;
}

const files = await builtFiles();
const present = existsSync(BUILT) ? filesIn(BUILT) : [];
const stale = unique([...files.keys(), ...present]).filter((name) => !present.includes(name) || read(BUILT, name) !== files.get(name));

if (!process.argv.includes("--check")) {
  for (const name of stale) {
    const path = join(BUILT, name);
    mkdirSync(dirname(path), { recursive: true });
    if (files.has(name)) writeFileSync(path, isPacked(name) ? brotliCompressSync(files.get(name)) : files.get(name));
    else rmSync(path);
  }
} else if (stale.length) {
  console.error(`The bundles are out of date. Run \`make bundles\` and commit them:\n  ${stale.join("\n  ")}`);
  process.exitCode = 1;
}
