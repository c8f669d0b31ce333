import { ask } from "@/api/client";
import { button, downloaded, expect, expectAccessible, headline, tab, test } from "./fixtures";

// The quick step is wrong about refunds, and the checker is always right. Code computes both.
const triage = `name: triage
stack: false
result: checker ?? quick
agents:
  checker: {instructions: Check the ticket., reads: persona, computed: '"right"'}
steps:
  - {name: quick, tool: 'persona contains "refund" ? "wrong" : "right"'}
  - agent: checker
    skip_if: {when: len(persona) < 24, reason: It is short}
`;

const tickets = (count: number) =>
  Array.from({ length: count }, (_, i) => `Ticket ${i} wants a ${["refund", "repair", "quote"][i % 3]}`);

const file = (name: string, count: number) => ({
  name: `${name}.csv`,
  mimeType: "text/csv",
  buffer: Buffer.from(["text", ...tickets(count)].join("\n")),
});

test("Find a better rule asks for more personas, proves a rule, and saves it once", async ({ app, page }) => {
  await ask(app.api.POST("/api/pipelines", { body: { name: "triage", text: triage } }));
  await app.open("/experiments");
  await page.getByRole("link", { name: "Find a better rule" }).click();
  await expect(page.getByLabel("Step", { exact: true })).toHaveValue("heuristic_strategist");
  await page.getByLabel("Pipeline", { exact: true }).selectOption("triage");
  await expect(page.getByLabel("Step", { exact: true })).toHaveValue("checker");
  await expect(page.getByRole("alert")).toContainText("this pipeline has none");

  await button(page, "Add a measure").click();
  await page.getByRole("dialog").getByLabel("Name").fill("right");
  await page.getByRole("dialog").getByLabel("Expression").fill('result == "right"');
  await button(page, "Add").click();
  await button(page, "Import personas").click();
  await page.getByLabel("Choose a file").setInputFiles(file("few", 20));
  await button(page, "Import 20 personas").click();
  await expect(page.getByText("takes 59 personas to prove, and this has 20")).toBeVisible();
  await page.getByLabel("Features of your own").fill("late = checker");
  await expect(page.getByRole("alert")).toContainText("not known before the step");
  await page.getByLabel("Features of your own").fill('sure = quick == "right"');
  await page.reload();
  await expect(page.getByLabel("Features of your own")).toHaveValue('sure = quick == "right"');
  await expect(page.getByText("takes 59 personas to prove, and this has 20")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Start").click();

  await expect(headline(page)).toHaveText("No rule for skipping checker could be proved");
  await expect(button(page, "Save as a pipeline")).toHaveCount(0);
  await button(page, "Add personas").click();
  await button(page, "Import personas").click();
  await page.getByLabel("Choose a file").setInputFiles(file("many", 240));
  await button(page, "Import 240 personas").click();
  await button(page.getByRole("dialog"), "Extend").click();

  await expect(headline(page)).toContainText("Skipping checker by this rule saves");
  await expect(page.getByText('let sure = (quick == "right"); sure', { exact: true })).toBeVisible();
  await expect(page.getByText(/^The experiment grew after its results were seen/)).toBeVisible();
  await expect(page.getByRole("img", { name: "Chart: Quality against cost" })).not.toHaveJSProperty("naturalWidth", 0);
  expect(await downloaded(page, button(page, /^Save as SVG/))).toContain("Hindsight");
  await button(page, "Save as a pipeline").click();
  await expect(page.getByText("Saved as triage-tuned.")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("main").getByRole("link", { name: "Experiments" }).click();
  await page.getByRole("link", { name: "A rule for checker in triage" }).click();
  await button(page, "Save as a pipeline").click();
  await page.getByRole("link", { name: "Open it" }).click();
  await expect(page).toHaveURL(/pipelines\/triage-tuned$/);
});

test("a comparison with the control gives a rule with no new run, and counts each search", async ({ app, page }) => {
  const pipelines = ["sequential", "hierarchical", "always-skip"];
  const { id } = await ask(app.api.POST("/api/experiments", { body: { pipelines, set: "starter", repeats: 1 } }));
  await app.open(`/experiments/${id}`);
  await expect(button(page, "Extend")).toBeVisible();
  await tab(page, "Rules").click();
  await button(page, "Find a better rule").click();
  await button(page, "Search").click();
  await expect(headline(page)).toContainText("No rule for skipping heuristic_strategist");
  await expect(page.getByRole("row", { name: /^Your rule/ })).toBeVisible();

  await button(page, "Search again").click();
  await page.getByLabel("Margin").fill("200");
  await button(page, "Search").click();
  await expect(page.getByRole("alert")).toContainText("audit_score runs from 0 to 100");
  await page.getByLabel("Margin").fill("20");
  await button(page, "Search").click();
  await expect(headline(page)).toContainText("Always skipping heuristic_strategist saves");
  await page.reload();
  await expect(page.getByText(/^This is search 2 on the same held-out personas/)).toBeVisible();
  await page.getByRole("link", { name: "Comparison" }).click();
  await expect(page.getByRole("link", { name: "Better rule" })).toBeVisible();
});
