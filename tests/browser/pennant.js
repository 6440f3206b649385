// What the browser tests and the benchmarks share: finding things, and driving the page as a user does.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../..");
export const hasShared = existsSync(resolve(root, "../shared/data"));
export const shared = (path) => resolve(root, "../shared/data", path);
export const awkward = (name) => resolve(root, "tests/cases", name);
export const program = (name) => execSync(`command -v ${name}`, { encoding: "utf8" }).trim();

export const launchOptions = () => ({
  executablePath: process.env.CHROMIUM ?? program("chromium"),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
});

/** A file for `open`, made from text. */
export const typed = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

/** Waits until everything on screen is final. */
export async function settled(page) {
  await page.evaluate(() => new Promise((done) => setTimeout(done)));
  await page.waitForSelector('main[aria-busy="false"]', { state: "attached", timeout: 60_000 });
}

/** Chooses files on the page as it stands. */
export async function choose(page, files) {
  await page.locator("input[type=file]").first().setInputFiles(files);
  await settled(page);
}

/** Opens an address of the site, by its fragment, and then any files. */
export async function open(page, { files, at = "" } = {}) {
  await page.goto(at || "./");
  await settled(page);
  if (files) await choose(page, files);
}

export async function tab(page, name) {
  await page.getByRole("navigation").getByRole("link", { name, exact: true }).click();
  await settled(page);
}

export async function press(page, name) {
  await page.getByRole("button", { name, exact: true }).first().click();
  await settled(page);
}

/** Chooses from a list, or types the choice where there are too many to list. */
export async function select(page, label, option) {
  const field = page.getByRole("combobox", { name: label, exact: true }).first();
  if (await field.getAttribute("list")) await field.fill(option).then(() => field.press("Enter"));
  else await field.selectOption({ label: option });
  await settled(page);
}

/** The rows that a table has drawn, each as an object keyed by the columns' titles. */
export function rows(table) {
  return table.evaluate((element) => {
    const titles = [...element.tHead.rows[0].cells].map((cell) => cell.textContent);
    return [...element.tBodies[0].rows].map((row) =>
      Object.fromEntries([...row.cells].map((cell, index) => [titles[index], cell.textContent])),
    );
  });
}

/** Types over the score of the first listed game between two teams. */
export async function typeScore(page, [team, scored], [opponent, allowed]) {
  await page.getByLabel(`${team} score against ${opponent}`, { exact: true }).first().fill(String(scored));
  const last = page.getByLabel(`${opponent} score against ${team}`, { exact: true }).first();
  await last.fill(String(allowed));
  await last.press("Enter");
  await settled(page);
}

/** The link that the Share dialog gives. */
export async function shareLink(page) {
  await press(page, "Share");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await press(page, "Close");
  return link;
}
