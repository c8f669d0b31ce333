import type { Page } from "@playwright/test";
import { ask } from "@/api/client";
import { button, expect, expectAccessible, fakeModel, personas, tab, test } from "./fixtures";

const heading = (page: Page, name: string | RegExp) => page.getByRole("heading", { name });
const panel = { text: personas.salaried, pipeline: "review-panel" };

test("a person sends a plan back, and approves it after a restart", async ({ page, app }) => {
  const { id } = await app.openRun(panel);
  const decision = page.getByRole("region", { name: "Your decision" });
  await expect(decision).toContainText("Is this plan fit to give to the household?");
  await expectAccessible(page);
  await button(decision, "Send back").click();
  await expect(decision.getByRole("alert")).toContainText("say in a comment what should change");
  await decision.getByRole("textbox").fill("Say more about the card.");
  await button(decision, "Send back").click();
  await expect(page.getByRole("status").filter({ hasText: "sent it back" })).toContainText("Say more about the card.");
  await expect(decision.getByRole("textbox")).toHaveValue("");

  await app.kill();
  await app.start();
  await app.open(`/runs/${id}`);
  await button(decision, "Approve").press("Enter");
  await expect(page.getByText("A person approved it.")).toBeVisible();
  await expect(decision).toBeHidden();
});

test("a rejection is confirmed first, and offers no retry", async ({ page, app }) => {
  await app.openRun(panel);
  await button(page, "Reject…").click();
  await button(page.getByRole("dialog"), "Reject").click();
  await expect(page.getByText("A person rejected it.")).toBeVisible();
  await expect(button(page, "Retry")).toBeHidden();
});

test("a team shows its tasks, who was left out, its conflicts and what coordination took", async ({ page, app }) => {
  await app.openRun({ text: personas.salaried, pipeline: "two-layer" });
  await tab(page, "Team").click();
  await expect(heading(page, "8 of 8 tasks accepted, and 1 member left out")).toBeVisible();
  await expect(page.getByRole("row", { name: /^Credit specialist/ })).toContainText(/Debt lead.*Accepted/);
  await expect(page.getByRole("row", { name: /^Loan specialist/ })).toContainText(/no home, car or student.*Left out/);
  await expect(heading(page, /Master found \d conflict/)).toBeVisible();
  await expectAccessible(page);

  await tab(page, "Measures").click();
  await expect(heading(page, /^\d+% of the tokens would go to coordination/)).toBeVisible();
  await expect(page.getByText("No model ran, so this is an estimate")).toBeVisible();
  await expectAccessible(page);
});

test("tasks show while they run, and so do a challenge and a fallback", async ({ page, app, model }) => {
  const text = `name: live
agents:
  credit_specialist: {model: ${fakeModel}}
  safety_specialist: {model: ${fakeModel}, timeout: 50ms, fallback: builtin}
steps:
  - persona_profiler
  - {team: master, goal: She has a mortgage, members: [credit_specialist, safety_specialist]}`;
  await ask(app.api.POST("/api/pipelines", { body: { name: "live", text } }));
  const release = model.hold("other");
  await app.openRun({ text: personas.salaried, pipeline: "live" });
  await expect(page.getByRole("row", { name: /^Credit specialist/ })).toContainText("At work");
  await expect(page.getByRole("row", { name: /^Safety specialist/ })).toContainText("Accepted");
  release();
  await expect(page.getByText(/Master objects to “.*mortgage”/)).toBeVisible();
  await expect(page.getByText(/Safety specialist went from .* to Built-in planner/)).toBeVisible();
});

test("a panel's findings are merged, and one click adds one to its author's mistakes", async ({ page, app }) => {
  const text =
    "I take home $6,800 a month. I owe $203,000 on the mortgage, $26,000 on a car loan and $21,000 on credit cards.";
  await app.openRun({ ...panel, text });
  await tab(page, "Reviews").click();
  await expect(page.getByText(/^Verdict: /)).toHaveText(["Verdict: pass", "Verdict: revise"]);
  const finding = page.getByRole("listitem").filter({ hasText: "/emergency_fund" });
  await expect(finding).toContainText("Adversary (1 of 3)");
  await expectAccessible(page);
  await button(finding, "Add to author's mistakes").click();
  await expect(button(finding, "In author's mistakes")).toBeVisible();
  const file = await ask(app.api.GET("/api/library/file", { params: { query: { path: "MISTAKES-AUTHOR.md" } } }));
  expect(file.text).toContain("If your main pay stops");
});

test("a plan that its panel never passed says so", async ({ page, app }) => {
  const text =
    "I'm 66 and retired, with $700,000 in my IRA. I get $1,500 a month from Social Security. My expenses are $3,900 a month.";
  await app.openRun({ ...panel, text });
  await expect(page.getByRole("status").filter({ hasText: "did not pass" })).toContainText("changed nothing");
  await expect(page.getByRole("region", { name: "Route" })).toContainText(/Panel\s*Revise/);
});
