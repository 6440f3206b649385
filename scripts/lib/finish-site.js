// Trunk's last step. Puts the whole release in one folder named by its hash, so that a page can never meet another
// release's workers, and tells the service worker what to keep.
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const site = process.env.TRUNK_STAGING_DIR ?? "dist";
const STYLES = ["theme", "layout", "controls", "tables", "charts", "network", "start", "print"];
const FONTS = [
  "inter/files/inter-latin-400-normal.woff2",
  "inter/files/inter-latin-600-normal.woff2",
  "source-serif-4/files/source-serif-4-latin-600-normal.woff2",
];

/** @type {(path: string) => string} */
const read = (path) => readFileSync(path, "utf8");

// Makes the worker's bindings start it. It holds a lock for life, by which the page can tell that it has died.
const START_WORKER = `
const start = () => wasm_bindgen({ module_or_path: "pennant-engine-worker_bg.wasm" }).catch(reportError);
const startForLife = () => start().then(() => new Promise(() => {}));
navigator.locks ? navigator.locks.request(self.name, startForLife).catch(start) : start();
`;
const bindings = join(site, "pennant-engine-worker.js");
writeFileSync(join(site, "engine.js"), read(bindings) + START_WORKER);
rmSync(bindings);

writeFileSync(join(site, "page.css"), STYLES.map((name) => read(`web/styles/${name}.css`)).join("\n"));
for (const name of ["boot.js", "icon.svg"]) cpSync(`web/static/${name}`, join(site, name));
for (const font of FONTS) cpSync(`node_modules/@fontsource/${font}`, join(site, basename(font)));
const licences = ["inter", "source-serif-4"].map((name) => read(`node_modules/@fontsource/${name}/LICENSE`));
writeFileSync(join(site, "font-licences.txt"), licences.join("\n\n"));

const files = readdirSync(site, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
const hash = createHash("sha256");
for (const path of files.map((entry) => join(entry.parentPath, entry.name)).sort()) hash.update(readFileSync(path));
const release = `release-${hash.digest("hex").slice(0, 12)}`;
const assets = readdirSync(site).filter((name) => name !== "index.html");
mkdirSync(join(site, release));
for (const name of assets) renameSync(join(site, name), join(site, release, name));
writeFileSync(join(site, "index.html"), read(join(site, "index.html")).replaceAll("RELEASE/", `${release}/`));

const kept = assets.filter((name) => /\.(js|wasm|css|svg|woff2)$/.test(name));
const serviceWorker = read("web/static/service-worker.js")
  .replace('"RELEASE"', JSON.stringify(release))
  .replace('["FILES"]', JSON.stringify(kept));
writeFileSync(join(site, "service-worker.js"), serviceWorker);
