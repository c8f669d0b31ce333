import { ask } from "@/api/client";
import { expectSaved, textOf } from "./composing";
import { button, expect, fakeModel, headline, tab, test } from "./fixtures";

const tickets = `
result: triage
steps:
  - {agent: triage, instructions: Sort the ticket., reads: [persona]}
  - {agent: checker, instructions: Check the topic., reads: [persona, triage], output: review}
`;

const financeWords = /\b(financ\w*|households?|plans?|planner|profiles?|audit\w*)\b/i;

test("a run on another subject shows nothing of finance, while it runs or afterwards", async ({ page, app, model }) => {
  model.replies.review = { findings: [{ target: "", severity: "minor", message: "Too vague.", right: null }] };
  await ask(app.api.POST("/api/pipelines", { body: { name: "tickets", text: tickets } }));
  const ticket = { text: "The export button does nothing in Firefox.", pipeline: "tickets", model: fakeModel };
  const release = model.hold("other");
  const first = await app.openRun(ticket);
  await expect(tab(page, "Result")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(financeWords, { useInnerText: true });
  release();
  await expect(headline(page)).toContainText("2 steps ran");

  const second = await app.startRun(ticket);
  await app.open(`/runs/${second.id}?other=${first.id}`);
  await expect(headline(page)).toContainText("2 steps ran");
  await expect(page.getByRole("main")).not.toContainText(financeWords, { useInnerText: true });
  // Each tab is read once the text that it loads last has come.
  for (const [name, loaded] of [
    ["Side by side", "Model calls"],
    ["Reviews", "Too vague."],
    ["Measures", "Challenges"],
    ["Decisions", "no rule"],
  ] as const) {
    await tab(page, name).click();
    await expect(page.getByRole("tabpanel")).toContainText(loaded, { ignoreCase: true });
    await expect(page.getByRole("main")).not.toContainText(financeWords, { useInnerText: true });
  }
});

test("the composer writes nothing of finance into a new pipeline, whichever blocks are added", async ({
  page,
  app,
}) => {
  await app.open("/pipelines");
  await button(page, "New pipeline").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("mine");
  await dialog.getByLabel("Start from").selectOption("One agent and nothing else");
  await button(dialog, "Create").click();
  const blocks = ["New agent", "Reviewer", "Two parallel", "Parallel", "Loop", "Team", "Approval", "Tool", "Sequence"];
  for (const block of blocks) {
    await button(page, "Add a step after writer").click();
    await button(dialog, new RegExp(`^${block} `)).click();
    await expect(page.locator('[data-step="steps/1"]')).toBeFocused();
  }
  await expectSaved(page);

  const words = (await textOf(app, "mine")).replaceAll("_", " ");
  expect(words).toContain("team: lead");
  expect(words).not.toMatch(financeWords);
  expect(words).not.toMatch(/debt|saving|invest|money|advi[cs]e/i);
});
