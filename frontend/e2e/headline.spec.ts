import { ask, type Schemas } from "@/api/client";
import type { App } from "./app";
import { button, expect, expectAccessible, fakeModel, headline, tab, test } from "./fixtures";

const answerer = (name: string) => `stack: false
result: answer
agents:
  answer:
    instructions: You are ${name}.
    reads: {label: case, value: persona}
    repairs: 0
    output: {type: object, required: [score, text], properties: {score: {type: number}, text: {type: string}}}
steps: [answer]
`;

const cases = (count: number) => Array.from({ length: count }, (_, n) => ({ id: `p${n}`, text: `Case ${n}.` }));
const caseOf = (prompt: string) => Number(/Case (\d+)\./.exec(prompt)?.[1]);
const isTerse = (prompt: string) => prompt.includes("You are terse.");
const answer = (score: number, text = "Save.") => ({ content: JSON.stringify({ score, text }) });

const score = { name: "score", kind: "expression", expression: "result.score" } as const;
const length = { name: "length", kind: "expression", expression: "len(result.text)" } as const;

/** Compares two pipelines by the score that their results state, and opens the comparison. */
async function fullAgainstTerse(app: App, changes: Partial<Schemas["NewExperiment"]>) {
  for (const name of ["full", "terse"])
    await ask(app.api.POST("/api/pipelines", { body: { name, text: answerer(name) } }));
  const design = {
    pipelines: ["full", "terse"],
    model: fakeModel,
    repeats: 1,
    concurrency: 1,
    measures: [score, length],
  };
  const body = { ...design, ranges: { score: { low: 0, high: 100 } }, ...changes };
  await app.open(`/experiments/${(await ask(app.api.POST("/api/experiments", { body }))).id}`);
}

test("failures lead, their cost is counted, and a retry does not hide them", async ({ app, page, model }) => {
  model.script = (prompt) =>
    isTerse(prompt) && caseOf(prompt) % 5 < 2 ? { content: "No." } : answer(80 + caseOf(prompt));
  await fullAgainstTerse(app, { personas: cases(10) });
  await expect(page.getByText("4 of 20 runs failed")).toBeVisible();
  await expect(headline(page)).toHaveText(/^terse failed 40% of its runs; in all/);
  await expect(page.getByText(/does not hold with the worst score, 0, for the 4 runs of terse/)).toBeVisible();
  await expect(page.getByRole("img", { name: /Cost against/ })).toBeVisible();
  await tab(page, "Differences").click();
  await expect(page.getByRole("region", { name: "Cost: all, with failed attempts" })).toContainText("Tokens10");
  await expect(page.getByRole("region", { name: "Cost and quality: finished under both" })).toContainText("Tokens6");
  await expectAccessible(page);
  await tab(page, "Your measures").click();
  await expect(page.getByRole("row", { name: /^score/ })).toContainText("finished under both, n = 6");

  model.script = (prompt) => answer(80 + caseOf(prompt));
  await button(page, "Retry failed").click();
  await expect(headline(page)).toHaveText(/^terse failed 40% of its runs before retries/);
  await tab(page, "Pipelines").click();
  await expect(page.getByText("4 of 10 failed at first, 4 retried")).toBeVisible();
  await tab(page, "Differences").click();
  await expect(page.getByRole("region", { name: "Cost and quality: not retried" })).toContainText("Tokens6");
});

test("dollars lead where the models differ", async ({ app, page, model }) => {
  model.script = (prompt) => answer(caseOf(prompt));
  await fullAgainstTerse(app, { personas: cases(3), pipelines: ["full@openai/gpt-5-nano", "terse@openai/gpt-4o"] });
  await expect(headline(page)).toHaveText(/^terse\S* cost [\d,]+% more/);
});

test("a measure with one value gives way to the next, and copies are one persona", async ({ app, page, model }) => {
  model.script = (prompt) => answer(100, isTerse(prompt) ? "Save." : "Save more.");
  await fullAgainstTerse(app, { personas: [...cases(3), { id: "copy", text: "Case 0." }] });
  await expect(page.getByText(/The 4 personas have 3 different texts/)).toBeVisible();
  await expect(headline(page)).toContainText("could not tell the results apart");
  await expect(page.getByText("By “score”: all personas, n = 3.")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Compare by “length”").click();
  await expect(button(page, "3 worse")).toBeVisible();
});

test("a judge that always fails gives unknown, and not a tie", async ({ app, page, model }) => {
  model.script = (prompt) => (prompt.includes("Be fair.") ? { content: "No." } : answer(isTerse(prompt) ? 1 : 2));
  const judge = { name: "depth", kind: "judge", rubric: "Be fair." } as const;
  await fullAgainstTerse(app, { personas: cases(2), measures: [score, judge], quality: "depth" });
  await expect(page.getByText("A judge failed")).toBeVisible();
  await expect(headline(page)).toContainText("its score on depth is unknown");
  await expect(page.getByText("Unknown: no persona has a value under both pipelines.")).toBeVisible();
});

for (const pipelines of [["full", "terse"], ["terse"]]) {
  test(`another model's answers and warnings are shown for ${pipelines.join(" and ")}`, async ({
    app,
    page,
    model,
  }) => {
    model.script = (prompt) => ({
      ...answer(caseOf(prompt)),
      ...(isTerse(prompt) && { served: "tiny", ending: "weary" }),
    });
    await fullAgainstTerse(app, { personas: cases(2), pipelines });
    await expect(page.getByText("terse asked for openai/small, but tiny answered 2 of its 2 calls.")).toBeVisible();
    await expect(page.getByText("Calls carried warnings in 2 of 2 runs of terse")).toBeVisible();
  });
}

test("a clear loss beyond the margin is called worse, and gets no sample size", async ({ app, page, model }) => {
  model.script = (prompt) => answer(isTerse(prompt) ? 20 + caseOf(prompt) : 80);
  await fullAgainstTerse(app, { personas: cases(6) });
  await expect(page.getByText(/^Worse: over 6 personas/)).toBeVisible();
  await expect(page.getByText("How many personas would it take?")).toBeHidden();
});

test("two personas stay on the scale, get one sample size, and show where measures disagree", async ({
  app,
  page,
  model,
}) => {
  model.script = (prompt) => (isTerse(prompt) ? answer(25 + 50 * caseOf(prompt), "Save more.") : answer(50));
  await fullAgainstTerse(app, { personas: cases(2) });
  await expect(page.getByText(/\(100 lower to 100 higher\)/)).toBeVisible();
  const size = await page.getByRole("region", { name: "Sample sizes" }).getByRole("cell").innerText();
  await expect(page.getByText(`That takes about ${size} personas`)).toBeVisible();
  await tab(page, "People").click();
  await expect(page.getByText("for 1, one says better and another worse")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("region", { name: "Disagreements" }).getByRole("link").first().click();
  await expect(headline(page)).toContainText("p0");
});

test("a persona that was routed wrongly by its known facts is counted, and leads to its run", async ({ app, page }) => {
  const text = "I'm 31 and earn $85,000 a year as a nurse. Rent is $1,500 a month.";
  const personas = [{ id: "missed", text, labels: { fire_goal: true } }];
  const body = { pipelines: ["sequential", "hierarchical"], model: "builtin", repeats: 1, personas };
  await app.open(`/experiments/${(await ask(app.api.POST("/api/experiments", { body }))).id}?tab=rules`);
  await expect(page.getByText(/By their known facts, hierarchical routed 1 of 1 persona wrongly/)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("region", { name: "Wrong routes" }).getByRole("link", { name: "missed" }).click();
  await expect(page).toHaveURL(/\/runs\//);
});
