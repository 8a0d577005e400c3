// Bundles the client, and the replay viewer that contest reports embed, into FOLDER/site.
// Writes the same files as C++ into FOLDER/web_files.cpp.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, extname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

/** @type {Record<string, string>} */
const contentTypes = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
  ".webmanifest": "application/manifest+json",
};

const folder = process.argv[2];
if (folder === undefined) throw new Error("Usage: node build.mjs FOLDER");
const source = fileURLToPath(new URL("src", import.meta.url));

/** @type {Map<string, Buffer>} */
const files = new Map();

/** Adds a file under a name that changes with its contents, and returns that name.
 * @param {string} name
 * @param {string} text */
function addAsset(name, text, within = "assets") {
  const hash = createHash("sha256").update(text).digest("hex").slice(0, 12);
  const hashed = `${basename(name, extname(name))}-${hash}${extname(name)}`;
  files.set(`${within}/${hashed}`, Buffer.from(text));
  return hashed;
}

/** A file of src/ with each {{name}} replaced.
 * @param {string} name
 * @param {Record<string, string>} values */
function fillIn(name, values) {
  return readFileSync(join(source, name), "utf8").replace(/{{(\w+)}}/g, (_, key) => values[key] ?? "");
}

/** Takes the smaller of the two codecs that `prepare` generates.
 * @type {import("esbuild").Plugin} */
const pageCodec = {
  name: "page codec",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^(\.\.\/)+generated\// }, ({ path }) => ({
      path: join(source, "generated/page", `${path.split("generated/")[1]}.ts`),
    })),
};

/** For what is fetched on demand, whose entries have names that end in on_demand.ts.
 * @type {import("esbuild").Plugin} */
const onDemand = {
  name: "on demand",
  setup({ onLoad }) {
    // esbuild makes a chunk for each set of entries that share a file. If all import what main does, main has one.
    const mainImports = Array.from(
      readFileSync(join(source, "main.tsx"), "utf8").matchAll(/ from "\.\/(.+)";/g),
      ([, file]) => `import "../${file}";`,
    ).join("");
    onLoad({ filter: /on_demand\.ts$/ }, ({ path }) => ({
      contents: mainImports + readFileSync(path, "utf8"),
      loader: "ts",
    }));
    onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: addAsset("section.css", await bundleAsOne(relative(source, path))),
      loader: "text",
    }));
  },
};

/** @param {string} entry
 * @param {import("esbuild").BuildOptions} [options] */
async function bundle(entry, options) {
  const { outputFiles } = await build({
    entryPoints: [join(source, entry)],
    bundle: true,
    minify: true,
    write: false,
    target: ["es2020", "safari15.4", "chrome100", "firefox100"],
    plugins: [pageCodec],
    legalComments: "eof",
    ...options,
  });
  return outputFiles ?? [];
}

/** @param {Parameters<typeof bundle>} what */
const bundleAsOne = async (...what) => (await bundle(...what)).map((file) => file.text).join("");

/** @param {Buffer} bytes */
function stringViewOf(bytes) {
  const escaped = Array.from(bytes, (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  return `{"${escaped.replace(/.{4000}/g, '$&"\n"')}", ${bytes.length}}`;
}

const scripts = await bundle("main.tsx", {
  format: "esm",
  splitting: true,
  outdir: ".",
  entryNames: "[name]-[hash]",
  plugins: [pageCodec, onDemand],
});
for (const { path, text } of scripts) files.set(`assets/${basename(path)}`, Buffer.from(text));
const main = scripts.find(({ path }) => basename(path).startsWith("main"));
// The page names main's chunk too, to save a round trip.
const [chunk, ...otherChunks] = new Set(main?.text.match(/chunk-\w+\.js/g));
if (!main || !chunk || otherChunks.length > 0) throw new Error("The main script must import exactly one chunk.");

async function bundleInline(entry, define) {
  const script = await bundleAsOne(entry, { format: "iife", define });
  if (/<\/script|<!--/i.test(script)) throw new Error(`${entry} would not be safe inside a <script> element.`);
  return script;
}

const style = await bundleAsOne("styles/main.css");
const icon = addAsset("icon.svg", fillIn("icon.svg", {}));
const assets = {
  icon,
  manifest: addAsset("app.webmanifest", fillIn("app.webmanifest", { icon })),
  script: basename(main.path),
  shared: chunk,
  style: addAsset("app.css", style),
};
for (const [page, root] of Object.entries({ "index.html": "./", "nested.html": "../" })) {
  const early = await bundleInline("early.ts", { ROOT: JSON.stringify(root) });
  files.set(page, Buffer.from(fillIn("index.html", { ...assets, early, root })));
}

const viewer = await bundleInline("viewer.tsx", { STYLE_SHEET: JSON.stringify(style) });
files.set("viewer.js", Buffer.from(viewer));

// The operator's page. The game's port serves nothing from admin/.
const admin = {
  icon: addAsset("icon.svg", fillIn("icon.svg", {}), "admin"),
  script: addAsset("admin.js", await bundleAsOne("admin/main.tsx", { format: "esm" }), "admin"),
  style: addAsset("admin.css", await bundleAsOne("admin/admin.css"), "admin"),
};
files.set("admin.html", Buffer.from(fillIn("admin/index.html", admin)));

rmSync(join(folder, "site"), { recursive: true, force: true });
for (const part of ["assets", "admin"]) mkdirSync(join(folder, "site", part), { recursive: true });
for (const [path, bytes] of files) writeFileSync(join(folder, "site", path), bytes);

const rows = Array.from(files, ([path, bytes]) => {
  const gzipped = gzipSync(bytes, { level: 9 });
  return `{"${path}", "${contentTypes[extname(path)]}",\n${stringViewOf(bytes)},\n${stringViewOf(gzipped)}},`;
});
writeFileSync(
  join(folder, "web_files.cpp"),
  `// Generated by client/web/build.mjs.
#include "client/web/web_files.hpp"

#pragma GCC diagnostic ignored "-Woverlength-strings"

std::span<const snakepit::WebFile> snakepit::web_files() {
  static constexpr WebFile kFiles[]{
${rows.join("\n")}
  };
  return kFiles;
}
`,
);
