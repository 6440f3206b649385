// Every view and download, on a small league, a large one and one ten times that, with the memory that they leave.
import { select, shared, tab } from "../../browser/pennant.js";
import { generated, median } from "../bench.js";

export const leagues = () => [
  { name: "32 teams", files: shared("nfl/pfr_2023_midseason.csv"), hasBudget: true },
  { name: "697 teams", files: shared("college-football/all_divisions_2022.csv"), hasBudget: true },
  { name: "7,000 teams", files: generated("schools:7000"), hasBudget: false },
];

async function timeDownload(page, name) {
  const start = performance.now();
  await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).first().click()]);
  return performance.now() - start;
}

/** The browser's own count leaves out wasm memory, which never shrinks and so shows its peak. */
async function memory(page) {
  const ofPage = page.evaluate(async () => {
    const bindings = await import(`./${document.documentElement.dataset.release}pennant-page.js`);
    return (
      (await bindings.default()).memory.buffer.byteLength + (await performance.measureUserAgentSpecificMemory()).bytes
    );
  });
  const ofWorkers = page
    .workers()
    .map((worker) => worker.evaluate("wasm_bindgen().then((it) => it.memory.buffer.byteLength)"));
  return (await Promise.all([ofPage, ...ofWorkers])).reduce((sum, bytes) => sum + bytes);
}

/** Opens the league afresh, and times a first visit to each view. */
async function tour(bench, files, through) {
  const page = await bench.page({ files });
  if (through) await select(page, "Through", through);
  const [first, ...others] = await page.getByRole("navigation").getByRole("link").allTextContents();
  const times = new Map();
  for (const view of [...others, first]) times.set(view, await bench.time(page, () => tab(page, view)));
  return { page, times };
}

export async function measure(bench) {
  const [small, large, huge] = leagues();
  const midseason = { ...large, name: "697 teams in week 8", through: "Week 8" };
  for (const { name, files, through, hasBudget } of [small, large, midseason, huge]) {
    const report = (what, value, limit, unit) =>
      hasBudget ? bench.budget(`${what}, ${name}`, value, limit, unit) : bench.note(`${what}, ${name}`, value, unit);
    const tours = [];
    for (let run = 0; run < (hasBudget ? 5 : 1); run++) {
      await tours.at(-1)?.page.close();
      tours.push(await tour(bench, files, through));
    }
    const { page, times } = tours.at(-1);
    for (const view of times.keys()) report(`${view} view`, median(tours.map((it) => it.times.get(view).final)), 500);
    const longest = (it) => Math.max(...[...it.times.values()].map((time) => time.longestTask));
    report("Longest main-thread task in those", median(tours.map(longest)), 50);
    for (const kind of ["CSV", "SVG", "PNG"]) {
      bench.note(`Ratings as ${kind}, ${name}`, await timeDownload(page, `Download ${kind}`));
    }
    const share = await bench.time(page, () => page.getByRole("button", { name: "Share" }).click());
    bench.note(`A link, ${name}`, share.final);
    report("Memory after every view", (await memory(page)) / 1e6, 200, "MB");
    await page.close();
  }
}
