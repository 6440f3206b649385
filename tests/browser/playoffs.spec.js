// Standings, odds, picks and rules, in the page.
import { expect, needsShared, test } from "./fixtures.js";
import { open, press, rows, select, settled, shared, shareLink, tab } from "./pennant.js";

const table = (page, title) => page.locator("figure", { hasText: title }).locator("table").first();

test("a pick moves the odds, and a link gives a stranger the same ones", async ({ page, stranger }) => {
  await open(page, { at: "#demo=pro" });
  await tab(page, "Playoffs");
  const before = await rows(table(page, "Coastal: the odds"));
  const team = before[7].Team;
  await select(page, "My team", team);
  await expect(page.getByText(`Who ${team} should root for`)).toBeVisible();

  await press(page, `${team} to win out`);
  const after = await rows(table(page, "Coastal: the odds"));
  expect(after.find((row) => row.Team === team).Change).toContain("▲");
  expect(after.findIndex((row) => row.Team === team)).toBeLessThan(7);

  await stranger.goto(await shareLink(page));
  await settled(stranger);
  expect(await rows(table(stranger, "Coastal: the odds"))).toEqual(after);
});

test("a state has region tables, a bracket for each class, and rules that can be changed", async ({ page }) => {
  await open(page, { at: "#demo=schools" });
  await tab(page, "Standings");
  await select(page, "Class", "6A");
  await expect(page.getByRole("table", { name: "6A Region 8" })).toBeVisible();
  await tab(page, "Playoffs");
  await select(page, "Class", "3A");
  await expect(page.getByText("3A: the bracket, if the season ended now")).toBeVisible();

  await page.getByText("League rules", { exact: true }).click();
  await page.getByLabel("Qualify from each").fill("2");
  await page.getByLabel("Qualify from each").press("Enter");
  await expect(page.getByText("Places go to the top 2 of each region.")).toBeVisible();
  await expect(page.getByText("Round of 32")).toHaveCount(0);
});

test("late in an NFL season, teams have clinched and know what they need", async ({ page }) => {
  needsShared();
  await open(page, { files: shared("nfl/nflverse_games_1999-2021.csv") });
  await tab(page, "Standings");
  await expect(page.getByRole("heading", { name: /^Top seeds: TEN .* and GB / })).toBeVisible();
  await select(page, "Through", "Week 17");
  await tab(page, "Playoffs");
  await select(page, "My team", "SF");
  await expect(page.getByText("In with a win or tie at LA; or with a loss or tie for NO.")).toBeVisible();
});
