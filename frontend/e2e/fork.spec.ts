import { ask } from "@/api/client";
import { button, expect, expectAccessible, fakeModel, headline, personas, tab, test } from "./fixtures";

test("a skip shows the words behind it, and a fork that calls the step says first what is new", async ({
  page,
  app,
  model,
}) => {
  model.replies.profile = {
    facts: [
      { quote: "A Freelance designer", kind: "gig_worker" },
      { quote: "retire at 40", kind: "goal_fire" },
    ],
  };
  await app.openRun({ text: personas.freelancer, model: fakeModel });
  await expect(headline(page)).toContainText("was skipped");
  await tab(page, "Decisions").click();
  await expect(page.getByRole("region", { name: "The persona's words" }).locator("mark")).toHaveText([
    "a freelance designer",
  ]);
  const decisions = page.getByRole("list", { name: "Decisions" });
  await expect(decisions).toContainText("No words state fire_goal"); // its made-up quote was set aside
  await expect(decisions.getByRole("list", { name: "Undecided" }).getByRole("listitem")).not.toHaveCount(0);
  await expectAccessible(page);

  await button(page, "Call it instead…").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("status")).toHaveText("1 new call, and likely 2 more, at a cost that is not known.");
  await expect(dialog.getByRole("row", { name: "Persona profiler from the journal" })).toBeVisible();
  expect(model.calls).toEqual(["profile", "plan", "review"]);
  await expectAccessible(page);

  await button(dialog, "Run the fork").click();
  await expect(page.getByRole("heading", { name: "Their routes part at heuristic strategist." })).toBeInViewport();
  await expect(page.getByRole("region", { name: "Fork" })).toContainText("is called, whatever its rules say");
  expect(model.calls.slice(3)).toEqual(["baseline", "plan"]);
  const steps = page.getByRole("list", { name: "Steps of both runs" }).getByRole("heading");
  await expect(steps).toHaveText([/Heuristic strategist/, /Goal optimizer/]);
  await button(page, "Requests: differ").click();
  await expect(page.getByRole("deletion")).toContainText("Not available.");
  await expectAccessible(page);
  await page.getByLabel("Differences only").uncheck();
  await expect(steps).toHaveCount(4);
});

test("a misread fact is changed from its decision, and an unfit value starts nothing", async ({ page, app }) => {
  await app.openRun({ text: personas.freelancer });
  await tab(page, "Decisions").click();
  await button(page, "Change gig_worker").click();
  const dialog = page.getByRole("dialog");
  await expect(button(dialog, "Run the fork")).toBeDisabled();
  await dialog.getByLabel("Value").selectOption("No");
  await dialog.getByLabel("Field").selectOption("age");
  await dialog.getByLabel("Value").fill("400");
  await expect(dialog.getByRole("alert")).toContainText("age is 400, but can be at most 120");
  await expect(button(dialog, "Run the fork")).toBeDisabled();
  await dialog.getByLabel("Value").fill("34");
  await expect(dialog.getByRole("list", { name: "Changes" })).toHaveText(/gig worker is no, in place of yes\.$/);
  await button(dialog, "Run the fork").click();

  await expect(headline(page)).toHaveText("4 steps ran, and none was skipped.");
  await expect(page.getByText("They first differ at persona profiler, and their routes part at")).toBeVisible();
  await tab(page, "Decisions").click();
  await expect(page.getByText("A person set gig_worker.")).toBeVisible();
  expect(await ask(app.api.GET("/api/runs"))).toHaveLength(2);
});

test("a failed step is forked with another prompt and model, and the fork shows what changed", async ({
  page,
  app,
  model,
}) => {
  model.replies.review = "Looks fine!";
  await app.openRun({ text: personas.salaried, model: fakeModel });
  await expect(button(page, /^Quality control.*2 repairs/)).toBeVisible();
  await expect(button(page, /^Call: .*its reply broke its schema/)).toHaveCount(2);
  await expect(button(page, /^Call: repair.*its reply was not accepted/)).toBeVisible();

  model.replies.review = undefined;
  await button(page, "Fork from here…").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Its model").selectOption("openai/large");
  await tab(page, "Prompt").click();
  await dialog.getByLabel("Its whole system prompt").fill("Answer in JSON.");
  await expect(dialog.getByRole("listitem")).toHaveCount(2);
  await expect(dialog.getByRole("status")).toContainText("1 new call,");
  await button(dialog, "Run the fork").click();

  const note = page.getByRole("region", { name: "Fork" });
  await expect(note).toContainText("Quality control uses openai/large, in place of openai/small.");
  await button(note, "Quality control has another prompt.").click();
  await expect(note.getByRole("insertion").last()).toBeVisible();
  await expect(headline(page)).toContainText("steps ran");
});

test("a run that its budget pauses goes on with a larger one", async ({ page, app }) => {
  await app.open();
  await page.getByLabel("Persona").fill(personas.salaried);
  await ask(app.api.PUT("/api/prices", { params: { query: { model: fakeModel } }, body: { input: 1, output: 4 } }));
  await page.getByLabel("Model").selectOption(fakeModel);
  await page.getByLabel("Budget, USD").fill("0.0001");
  await button(page, "Run").click();
  await expect(headline(page)).toHaveText("The run paused at persona profiler.");
  await expect(page.getByLabel("Budget, USD")).toHaveValue("0.0001");
  await page.getByLabel("Budget, USD").fill("5");
  await button(page, "Resume").click();
  await expect(headline(page)).toContainText("steps ran");
});
