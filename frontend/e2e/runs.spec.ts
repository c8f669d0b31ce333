import { ask } from "@/api/client";
import { byId } from "@/api/runs";
import { App } from "./app";
import { button, downloaded, expect, expectAccessible, headline, personas, tab, test } from "./fixtures";

test("runs appear live, and can be searched, filtered, exported, opened and deleted", async ({ page, app }) => {
  await app.open("/runs");
  await expect(headline(page)).toHaveText("No runs yet.");
  await app.startRun({ text: personas.salaried });
  await app.startRun({ text: personas.freelancer, pipeline: "sequential" });
  const skipped = await app.startRun({ text: personas.freelancer });
  await expect(headline(page)).toHaveText("1 of 3 runs skipped a step.");
  await expectAccessible(page);

  await page.getByLabel("Search runs").pressSequentially("freelance designer");
  await expect(headline(page)).toHaveText("1 of 2 matching runs skipped a step.");
  await page.getByLabel("Route").selectOption("skipped");
  await expect(headline(page)).toHaveText("1 of 1 matching run skipped a step.");
  await button(page, "Export all that match").click();
  const lines = await downloaded(page, page.getByRole("menuitem", { name: "JSON Lines" }));
  expect(JSON.parse(lines).id).toBe(skipped.id);

  await page.getByRole("link", { name: "freelance designer" }).click();
  await expect(headline(page)).toContainText("was skipped");
  await page.goBack();
  const actions = button(page, `Actions for run ${skipped.id}`);
  await actions.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await expect(page.getByRole("menuitem", { name: "Export as JSON" })).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(actions).toBeFocused();
  await actions.click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(headline(page)).toHaveText("No run matches.");
  await button(page, "Clear the filters").click();
  await expect(headline(page)).toHaveText("0 of 2 runs skipped a step.");
  await expect(page.getByLabel("Search runs")).toHaveValue("");

  await app.open(`/runs/${skipped.id}`);
  await expect(page.getByRole("alert")).toContainText(skipped.id);
});

test("older runs come a page at a time, each once", async ({ page, app }) => {
  await Promise.all(Array.from({ length: 53 }, (_, i) => app.startRun({ text: `Household number ${i}.` })));
  await app.open("/runs");
  const links = page.getByRole("link", { name: "Household number" });
  await expect(links).toHaveCount(50);
  await button(page, "Show older runs").click();
  await expect(links).toHaveCount(53);
  expect(new Set(await links.allTextContents()).size).toBe(53);
  await expect(button(page, "Show older runs")).toBeHidden();
});

test("a click on a route lists its runs, and any two of them stand side by side", async ({ page, app }) => {
  const full = await app.startRun({ text: personas.salaried });
  const skipped = await app.startRun({ text: personas.freelancer });
  await app.startRun({ text: personas.freelancer, pipeline: "sequential" });
  await app.open("/runs");
  const route = button(page, "hierarchical: Skipped heuristic strategist 1 run");
  await route.click();
  await expect(headline(page)).toHaveText("1 of 1 matching run skipped a step.");
  await expect(page.getByRole("checkbox")).toHaveCount(1);
  await page.getByLabel(`Tick run ${skipped.id}`).check();
  await route.press("Enter");
  await page.getByLabel(`Tick run ${full.id}`).check();
  await page.getByRole("link", { name: "Side by side" }).click();

  await expect(page.getByRole("heading", { name: /their routes part at heuristic strategist/ })).toBeInViewport();
  await expect(page.getByText("The personas differ")).toBeVisible();
  await page.getByRole("checkbox", { name: "Outputs" }).uncheck();
  await expect(page.getByText("1 of 4 steps differs.")).toBeVisible();
});

test("a deleted run loses its tick, and its fork says that it is gone", async ({ page, app }) => {
  const { id } = await app.openRun({ text: personas.salaried });
  await expect(headline(page)).toContainText("ran");
  const body = { edits: { persona_profiler: { assumptions: { return_percent: 7 } } } };
  const fork = await ask(app.api.POST("/api/runs/{id}/fork", { ...byId(id), body }));
  await app.open("/runs");
  await page.getByLabel(`Tick run ${id}`).check();
  await page.getByLabel(`Tick run ${fork.id}`).check();
  await button(page, `Actions for run ${id}`).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(page.getByText("Tick one more run")).toBeVisible();
  await expect(page.getByLabel(`Tick run ${fork.id}`)).toBeChecked();

  await app.open(`/runs/${fork.id}`);
  const note = page.getByRole("region", { name: "Fork" });
  await expect(note).toContainText("a fork of a run that is no longer here");
  await expect(note).toContainText("the assumed yearly return after inflation is 7%, in place of the default.");
  await expect(tab(page, "Side by side")).toBeHidden();
  await app.open(`/runs/${fork.id}?tab=beside&other=${id}`);
  await expect(page.getByText("The other run is no longer here")).toBeVisible();
  await expect(page.getByRole("alert")).toBeHidden();
});

test("an imported run stands at its date, and search finds an id in any case and a number without commas", async ({
  page,
  app,
  env,
}) => {
  const other = new App(page, env);
  await other.start();
  await other.openRun({ text: "I earn $140,000 a year.", persona_id: "P02" });
  await expect(headline(page)).toContainText("ran");
  await other.open("/runs");
  await button(page, "Export all").click();
  const exported = await downloaded(page, page.getByRole("menuitem", { name: /^JSON Lines/ }));
  await page.goto("about:blank");
  await other.remove();

  await app.startRun({ text: personas.salaried });
  await app.open("/runs");
  await button(page, "Import").click();
  const file = { name: "earlier.jsonl", mimeType: "application/jsonl", buffer: Buffer.from(exported) };
  await page.getByLabel("Choose a file").setInputFiles(file);
  await button(page.getByRole("dialog"), "Import").click();
  const rows = page.locator("tbody tr");
  await expect(rows).toHaveText([/as a nurse/, /\$140,000/]);
  for (const typed of ["p02", "140000"]) {
    await page.getByRole("searchbox").fill("nurse");
    await expect(rows).toHaveText([/as a nurse/]);
    await page.getByRole("searchbox").fill(typed);
    await expect(rows).toHaveText([/\$140,000/]);
  }
});
