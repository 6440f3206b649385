// Every view, on phones and desktops, in both themes, by keyboard, and in Firefox.
import AxeBuilder from "@axe-core/playwright";
import puppeteer from "puppeteer-core";
import { expect, test } from "./fixtures.js";
import { open, program, select, settled, shareLink, tab } from "./pennant.js";

async function faults(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  const overflows = await page.evaluate(() => document.documentElement.scrollWidth > window.innerWidth);
  return [
    ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    ...(overflows ? ["wider than the screen"] : []),
  ];
}

for (const [width, colorScheme] of [
  [1440, "light"],
  [390, "dark"],
]) {
  test(`no view has a serious accessibility fault or overflows at ${width} px, ${colorScheme}`, async ({ page }) => {
    test.slow();
    await page.setViewportSize({ width, height: 900 });
    await page.emulateMedia({ colorScheme });
    await open(page);
    expect.soft(await faults(page), "Start").toEqual([]);
    await open(page, { at: "#demo=pro" });
    for (const name of await page.getByRole("navigation").getByRole("link").allTextContents()) {
      await tab(page, name);
      await expect(page.locator('nav [aria-current="page"]')).toHaveText(name);
      expect.soft(await faults(page), name).toEqual([]);
    }
  });
}

test("on a phone, games and their picks need no sideways scroll, to the end of a long list", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, { at: "#demo=pro&view=games" });
  await select(page, "Week", "All weeks");
  const list = page.getByRole("group", { name: "Games", exact: true });
  await list.scrollIntoViewIfNeeded();
  await list.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await expect(list.getByRole("button", { name: /^Home \d+%/ }).last()).toBeInViewport({ ratio: 1 });
  expect(await list.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
});

test("a score can be changed, and a chart read, by keyboard alone", async ({ page }) => {
  await open(page, { at: "#demo=pro&view=team" });
  const tabTo = async (selector) => {
    for (let presses = 0; presses < 60 && !(await page.locator(`${selector}:focus`).count()); presses++) {
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(".plot");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".spot")).toContainText("Alone, it would rate the team");
  await tabTo(".score input");
  for (const key of ["0", "Tab", "7", "7", "Enter"]) await page.keyboard.press(key);
  await settled(page);
  await expect(page.getByLabel("What if", { exact: true })).toContainText("77–0");
  await expect(page.locator(".score input").nth(1)).toBeFocused();
  await page.keyboard.press("Control+z");
  await expect(page.getByLabel("What if", { exact: true })).toBeHidden();
});

test("Firefox gets the same figures from the same link", async ({ page }) => {
  const figures = () => [...document.querySelectorAll("table")].map((table) => table.textContent);
  const executablePath = process.env.FIREFOX ?? program("firefox || command -v firefox-esr");
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath, defaultViewport: page.viewportSize() });
  try {
    for (const view of ["ratings", "playoffs"]) {
      await open(page, { at: `#demo=pro&view=${view}` });
      const other = await firefox.newPage();
      await other.goto(await shareLink(page));
      await other.waitForSelector('main[aria-busy="false"] table', { timeout: 60_000 });
      expect(await other.evaluate(figures)).toEqual(await page.evaluate(figures));
    }
  } finally {
    await firefox.close();
  }
});
