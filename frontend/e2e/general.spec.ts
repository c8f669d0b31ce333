import { ask } from "@/api/client";
import { expect, fakeModel, headline, tab, test } from "./fixtures";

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
