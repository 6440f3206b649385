import { readFileSync } from "node:fs";
import { downloaded, expect, needsShared, test } from "./fixtures.js";
import {
  awkward,
  choose,
  open,
  press,
  rows,
  select,
  settled,
  shared,
  shareLink,
  tab,
  typed,
  typeScore,
} from "./pennant.js";

const table = (page) => rows(page.getByRole("table").first());
const rowOf = async (page, team) => (await table(page)).find((row) => row.Team === team);

async function drop(page, path) {
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "season.csv"));
      return transfer;
    },
    readFileSync(path, "utf8"),
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await settled(page);
}

test("drop a season, see ratings, change a score, share the link", async ({ page, stranger }) => {
  needsShared();
  await open(page);

  await test.step("the ratings", async () => {
    await drop(page, shared("college-football/cfbfastr_2022.csv"));
    expect(await table(page)).toHaveLength(131);
    expect(await rowOf(page, "Texas")).toMatchObject({ Rank: "6", Record: "8-4", For: "428", Against: "254" });
    await expect(page.locator("td.bars svg")).toHaveCount(131);
    await expect(page.locator(".lead")).toContainText(/Home edge: 1\.\d+\. Weekly decay: [01]\.\d+/);

    await press(page, "Against average");
    await press(page, "Against average");
    expect((await table(page))[0].Rank).toBe("131");
    await page.getByRole("searchbox").fill("texas t");
    await expect.poll(async () => (await table(page)).map((row) => row.Team)).toContain("Texas Tech");
    await page.getByRole("searchbox").fill("");
    await select(page, "Conference", "Big 12");
    expect(await table(page)).toHaveLength(10);
    await select(page, "Through", "Week 7");
    await press(page, "Earlier");
    expect((await rowOf(page, "Texas")).Record).toBe("4-2");
    await select(page, "Through", "Latest result");
    await tab(page, "Standings");
    await expect(page.getByRole("row", { name: /TCU/ }).first()).toContainText("12");
    await page.goBack();
    await settled(page);
    await select(page, "Conference", "All");
  });

  await test.step("one team", async () => {
    await page.getByRole("table").getByRole("link", { name: "Texas", exact: true }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Texas: rated 6th of 131, at 8-4");
    await settled(page);
    const game = (await table(page)).find((row) => row.Opponent === "vs Oklahoma");
    expect(game).toMatchObject({ Adjusted: "+49.0", Projected: expect.stringMatching(/^\+1[3-6]/) });
    await expect(page.getByRole("img", { name: /Why Texas is rated/ })).toContainText("Least error");
    await expect(page.getByRole("img", { name: "Texas, week by week" })).toBeVisible();
    await select(page, "Opponent", "Oklahoma");
    await expect(page.getByText("Only Points Matter spread").locator("..")).toContainText(
      `${game.Projected.slice(1)}in favour of Texas`,
    );
  });

  await test.step("a what-if", async () => {
    await typeScore(page, ["Texas", 21], ["Oklahoma", 20]);
    await expect(page.getByLabel("What if", { exact: true })).toContainText(/really 49–0.*Texas\s▼.*Oklahoma\s▲/);
    await page.getByRole("button", { name: /^Delete: Texas 55–14 Kansas/ }).click();
    await expect(page.getByRole("heading", { level: 1 })).toContainText("7-4");
    await press(page, "Undo");
    await tab(page, "Games");
    await press(page, "Add a game");
    const fields = { "Away team": "Rice", "Away score": "3", "Home team": "Army", "Home score": "10" };
    for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
    await press(page, "Add game");
    await tab(page, "Ratings");
    expect((await rowOf(page, "Army")).Record).toBe("7-6");
    expect(await rowOf(page, "Texas")).toMatchObject({ Record: "8-4", Change: expect.stringContaining("▼") });
  });

  await test.step("the link", async () => {
    await press(page, "Variability");
    const link = await shareLink(page);
    await open(stranger, { at: link });
    expect(await table(stranger)).toEqual(await table(page));
    await expect(stranger.getByLabel("What if", { exact: true })).toContainText("Texas 21–20 Oklahoma");
    await press(stranger, "Back to the real results");
    expect((await rowOf(stranger, "Texas")).Rank).toBe("6");

    await open(stranger, { at: link.slice(0, -40) });
    await expect(stranger.getByRole("alert")).toContainText("cut short or altered");
  });
});

test("both demos open, and say that they are fictional", async ({ page }) => {
  for (const demo of [/Pro football/, /High school/]) {
    await open(page);
    await page.getByRole("button", { name: demo }).click();
    await expect(page.getByRole("banner")).toContainText("(fictional)");
    await expect(page.getByRole("table").first()).toBeVisible();
  }
  await expect(page.getByText("never met the rest of the league")).toBeVisible();
});

test("a long table draws only the rows in sight, right to its end", async ({ page }) => {
  await open(page, { at: "#demo=schools&model=colley" });
  expect((await table(page)).length).toBeLessThan(60);
  await page
    .locator(".scroller")
    .first()
    .evaluate((box) => box.scrollTo(0, box.scrollHeight));
  await page.getByRole("button", { name: "Download CSV" }).first().scrollIntoViewIfNeeded();
  await expect(page.getByRole("cell", { name: "417", exact: true }).first()).toBeInViewport();
});

test("a file that cannot be read says why, and what was open stays open", async ({ page }) => {
  await open(page, { files: awkward("unbeaten.csv") });
  await choose(page, typed("minutes.pdf", "%PDF-1.7\n1 0 obj"));
  await expect(page.getByRole("alert")).toContainText("PDF");
  await tab(page, "Team");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Alder: rated 1st");
});

test("names stay text in tables, charts, links and downloads", async ({ page, stranger }) => {
  const name = "<img src=x onerror=alert(1)>";
  await open(page, { files: awkward("names_stay_text.csv") });
  await open(stranger, { at: await shareLink(page) });
  expect((await table(stranger)).map((row) => row.Team).sort()).toEqual([name, "=1+1", "NA", "Oak A&M"].sort());
  const csv = await downloaded(page, page.getByRole("button", { name: "Download CSV" }));
  expect(csv.buffer.toString()).toContain(",'=1+1,");
  await page.getByRole("table").getByRole("link", { name: "NA", exact: true }).click();
  await expect(page.getByRole("img", { name: /Why NA/ })).toContainText("Oak A&M");
  await expect(page.locator("main img")).toHaveCount(0);
});

test("tables and charts download and copy, for one class or all", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, { at: "#demo=schools&class=6A" });
  const button = (name) => page.getByRole("button", { name }).first();
  const lines = (await downloaded(page, button("Download CSV"))).buffer.toString().trim().split("\n");
  expect(lines).toHaveLength(1 + (await table(page)).length);
  expect((await downloaded(page, button("Download SVG"))).buffer.toString()).toContain(
    ">6A Only Points Matter ratings<",
  );
  expect((await downloaded(page, button("Download PNG"))).buffer.subarray(1, 4).toString()).toBe("PNG");
  for (const [kind, start] of [
    ["Markdown", /^\| Rank \|/],
    ["HTML", /^<table>/],
  ]) {
    await press(page, `Copy ${kind}`);
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(start);
  }
});

const CUP = "date,home,away,home_score,away_score\n2025-09-05,San José,Birch,21,7\n2025-09-12,Birch,Cedar,14,10\n";

test("a mistyped score stays to be mended, and the what-if's downloads say what they are", async ({ page }) => {
  await open(page, { files: typed("cup.csv", CUP) });
  await tab(page, "Games");
  await typeScore(page, ["Birch", 3], ["Cedar", "O"]);
  await expect(page.getByRole("alert")).toContainText("not a score");
  await expect(page.getByLabel("Birch score against Cedar")).toHaveValue("3");
  await page.getByLabel("Cedar score against Birch").fill("20");
  await page.keyboard.press("Enter");
  await tab(page, "Ratings");
  const chart = await downloaded(page, page.getByRole("button", { name: "Download SVG" }));
  expect(chart.buffer.toString()).toContain("What if: Cedar 20–3 Birch");
  const csv = await downloaded(page, page.getByRole("button", { name: "Download CSV" }));
  expect(csv.name).toBe("ratings-what-if.csv");
});

test("in a large league a search or a typed name needs no accents", async ({ page }) => {
  const others = Array.from({ length: 300 }, (_, n) => `2025-09-19,Side ${n},Side ${(n + 1) % 300},${n % 30},9\n`);
  await open(page, { files: typed("cup.csv", CUP + others.join("")) });
  await page.getByRole("searchbox").fill("jose");
  await expect.poll(async () => (await table(page)).map((row) => row.Team)).toEqual(["San José"]);
  await tab(page, "Team");
  await select(page, "Team", "san jose");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("San José:");
  await expect(page.locator('datalist option[value="San José"]').first()).toBeAttached();
});
