// What a visitor downloads, gzipped.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../../browser/pennant.js";

export async function measure(bench) {
  const files = readdirSync(`${root}/dist`, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const kilobytes = (pattern) =>
    files
      .filter(({ name }) => pattern.test(name))
      .reduce(
        (sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name)), { level: 9 }).length / 1000,
        0,
      );
  bench.budget("The Start view, gzipped", kilobytes(/^(?!.*(engine|licences))/), 450, "kB");
  bench.note("The engine, fetched once that is up", kilobytes(/engine/), "kB");
  bench.budget("The whole site, gzipped", kilobytes(/./), 1300, "kB");
}
