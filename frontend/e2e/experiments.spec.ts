import { ask } from "@/api/client";
import { FakeModel } from "./fakeModel";
import { button, downloaded, expect, expectAccessible, fakeModel, headline, personas, test } from "./fixtures";

/** A worse pipeline: when it skips the baseline, it leaves out most of the budget. */
const hasty = `result: goal_optimizer
steps:
  - persona_profiler
  - agent: heuristic_strategist
    skip_if: {when: persona_profiler.gig_worker, reason: Gig worker}
  - agent: goal_optimizer
    computed: |
      let plan = optimize(persona_profiler, heuristic_strategist);
      heuristic_strategist == nil ? merge(plan, {budget: take(plan.budget, 1)}) : plan
  - quality_control
`;

const households = [
  ["nurse", personas.salaried],
  ["designer", personas.freelancer],
  ["driver", "I'm 44 and drive for Uber full time. I earn $41,000 a year, and rent is $1,100 a month."],
];

const two = [{ text: personas.salaried }, { text: personas.freelancer }];

test("with no key, a researcher imports a CSV, compares, opens a worse case and exports", async ({ app, page }) => {
  await ask(app.api.POST("/api/pipelines", { body: { name: "hasty", text: hasty } }));
  await app.open("/experiments");
  await expectAccessible(page);
  await page.getByRole("link", { name: "New experiment" }).click();
  await page.getByRole("combobox", { name: "Pipeline 2" }).selectOption("hasty");

  await button(page, "Import personas").click();
  const csv = ["id,text", ...households.map(([id, text]) => `${id},"${text}"`)].join("\n");
  await page
    .getByLabel("Choose a file")
    .setInputFiles({ name: "panel.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
  await button(page, "Import 3 personas").click();
  await expect(page.getByText("6 runs of 3 personas")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Start").click();

  await expect(page.getByText(/^hasty skipped a step for 2 of 3 personas.*No model ran/)).toBeVisible();
  await button(page, "2 worse").click();
  await expect(page.getByRole("img", { name: /Cost against/ })).not.toHaveJSProperty("naturalWidth", 0);
  await expectAccessible(page);
  await page.getByRole("region", { name: "Personas: worse" }).getByRole("link", { name: "designer" }).click();
  await expect(headline(page)).toHaveText(/^For the persona designer, hasty scored \d+.*, and sequential \d+/);
  await expect(page.getByRole("heading", { name: /^Trace of/ })).toHaveText(["Trace of sequential", "Trace of hasty"]);
  await expect(page.getByRole("columnheader", { name: "hasty" })).toHaveCount(2); // its quality, and its plan
  await expect(page.getByRole("heading", { name: "Actions", level: 3 })).toHaveCount(2);
  await expectAccessible(page);

  await page.goBack();
  await expect(button(page, "2 worse")).toHaveAttribute("aria-expanded", "true");
  await page.getByLabel("Another margin").fill("90");
  await page.keyboard.press("Enter");
  await expect(page.getByText(/margin of 90.*chosen after the experiment began/)).toBeVisible();
  await button(page, "Export").click();
  const report = await downloaded(page, page.getByRole("menuitem", { name: /^Report/ }));
  expect(report).toContain("hasty skipped a step for 2 of 3 personas");
});

test("a measure of one's own can stand for quality, and a rule can be tried", async ({ app, page }) => {
  await app.open("/experiments/new?pipelines=sequential,hierarchical,always-skip&set=starter");
  await expect(page.getByText("135 runs of 45 personas")).toBeVisible();
  await button(page, "Start").click();
  await expect(page.getByText(/^hierarchical skipped a step for \d+ of 45/)).toBeVisible();

  await page.getByRole("tab", { name: "Your measures" }).click();
  await button(page, "Add a measure").click();
  await page.getByLabel("Name").fill("departures");
  await page.getByLabel("Expression", { exact: true }).fill("len(result.deviation)");
  await button(page, "Add").click();
  await expect(page.getByRole("alert")).toContainText('did you mean "deviations"');
  await page.getByLabel("Expression", { exact: true }).fill("len(result.deviations)");
  await button(page, "Add").click();
  await page.getByLabel("Quality is").selectOption("departures");
  await expect(headline(page)).toContainText("with a lower score on departures");

  await button(page, "Add a measure").click();
  await page.getByLabel("Kind").selectOption("rule");
  await page.getByLabel("Name").fill("young");
  await page.getByLabel("Skip if").fill("persona_profiler.age < 30");
  await button(page, "Add").click();
  await page.getByRole("tab", { name: "Rules" }).click();
  await expect(page.getByRole("rowheader", { name: "persona_profiler.age < 30" })).toBeVisible();
  for (const name of ["Rules", "Differences", "Pipelines"]) {
    await page.getByRole("tab", { name }).click();
    await expectAccessible(page);
  }
});

test("a paid experiment shows its estimate first, and its budget can be raised", async ({ app, page, model }) => {
  await app.open("/experiments/new?pipelines=sequential@openai/gpt-6-luna,always-skip@openai/gpt-6-luna");
  await expect(page.getByRole("definition").filter({ hasText: /^270$/ })).toBeVisible();
  expect(model.calls).toEqual([]);
  await page.getByLabel("Budget, USD").fill("0");
  await expect(page.getByText("The budget would pause it")).toBeVisible();
  await button(page, "Start").click();
  await expect(page.getByText("Paused after 0 of 90 runs")).toBeVisible();
  await expect(page.getByRole("link", { name: "Open Settings" })).toHaveCount(0);
  await page.getByLabel("Budget in all, USD").fill("50");
  await button(page, "Resume").click();
  await expect(page.getByText(/^always-skip skipped a step for 45 of 45/)).toBeVisible();
});

test("an experiment that a bad key paused links to Settings", async ({ app, page, model }) => {
  model.key = "another key";
  const body = { pipelines: ["sequential", "always-skip"], model: fakeModel, personas: two, repeats: 1 };
  const { id } = await ask(app.api.POST("/api/experiments", { body }));
  await app.open(`/experiments/${id}`);
  await expect(page.getByRole("link", { name: "Open Settings" })).toBeVisible();
});

test("an experiment is paused, cancelled, resumed and retried, and repeats no finished call", async ({
  app,
  page,
  model,
}) => {
  let release = model.hold("profile");
  const body = { pipelines: ["sequential", "always-skip"], model: fakeModel, personas: two, repeats: 1 };
  const { id } = await ask(app.api.POST("/api/experiments", { body }));
  await app.open(`/experiments/${id}`);
  await expect(page.getByText("0 of 4 runs done")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Pause").click();
  await expect(page.getByText("Pausing")).toBeVisible();
  release();
  await expect(page.getByText("Paused after 0 of 4 runs")).toBeVisible();

  release = model.hold("review");
  await button(page, "Resume").click();
  await expect.poll(() => model.calls).toContain("review");
  await button(page, "Cancel").click();
  await expect(page.getByText("Cancelled after 0 of 4 runs")).toBeVisible();
  release();

  model.replies.review = "No JSON.";
  await button(page, "Resume").click();
  await expect(page.getByText("4 of 4 runs failed")).toBeVisible();
  model.replies = {};
  await button(page, "Retry failed").click();
  await expect(page.getByText(/always-skip skipped a step for 2 of 2/)).toBeVisible();
  expect(model.calls.filter((asked) => asked === "profile")).toHaveLength(2);

  await page.getByRole("tab", { name: "Your measures" }).click();
  await button(page, "Add a measure").click();
  await page.getByLabel("Kind").selectOption("judge");
  await page.getByLabel("Name").fill("clarity");
  await page.getByLabel("Rubric").fill("Prefer the clearer plan.");
  await expect(page.getByRole("combobox", { name: "Model" })).toHaveValue(`openai/${FakeModel.id}`);
  await button(page, "Estimate the cost").click();
  await expect(page.getByRole("dialog").getByRole("definition").filter({ hasText: /^4$/ })).toBeVisible();
  await button(page, "Add").click();
  await expect(page.getByRole("rowheader", { name: /^clarity/ })).toBeVisible();
});
