import { ask } from "@/api/client";
import { byId } from "@/api/runs";
import { button, expect, expectAccessible, fakeModel, headline, personas, test } from "./fixtures";

const newRun = { text: personas.salaried, model: fakeModel, pipeline: "sequential" };
const finished = "4 steps ran, and none was skipped.";

test("steps light up as they happen, and a cancelled run resumes without repeating a finished call", async ({
  page,
  app,
  model,
}) => {
  const [releaseProfile, releasePlan] = [model.hold("profile"), model.hold("plan")];
  const { id } = await app.openRun(newRun);
  await expect(headline(page)).toHaveText("Persona profiler is at work…");
  releaseProfile();
  await expect(headline(page)).toHaveText("Goal optimizer is at work…");
  const stops = page.getByRole("list", { name: "Route through sequential" }).getByRole("listitem");
  await expect(stops).toContainText([/1,000 tokens/, /1,000 tokens/, /running/, /required/]);
  const { seconds, steps } = await ask(app.api.GET("/api/runs/{id}", byId(id)));
  expect(seconds).toBeCloseTo(
    steps.reduce((sum, { call }) => sum + (call?.seconds ?? 0), 0),
    6,
  );

  await button(page, "Cancel").click();
  await expect(headline(page)).toHaveText("The run was cancelled at goal optimizer.");
  await expect(stops.last()).toContainText("not reached");
  releasePlan();
  await button(page, "Resume").click();
  await expect(headline(page)).toHaveText(finished);
  expect(model.calls).toEqual(["profile", "baseline", "plan", "plan", "review"]);
});

test("a bad key pauses the run, says why, and the run resumes once it is mended", async ({ page, app, model }) => {
  model.key = "another key";
  await app.openRun(newRun);
  await expect(headline(page)).toHaveText("The run paused at persona profiler.");
  await expect(page.getByRole("status").first()).toContainText(/key/i);
  await expect(page.getByRole("link", { name: "Open Settings" })).toBeVisible();
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await expect(headline(page)).toHaveText("0 of 1 run skipped a step. The route of 1 is unfinished.");
  await button(page, "sequential: Route unfinished 1 run").click();
  await expect(page.getByRole("row").last()).toContainText("Route unfinished");
  await page.goBack();

  model.key = undefined;
  await button(page, "Resume").click();
  await expect(headline(page)).toHaveText(finished);
});

test("a reply that is not JSON fails the run, shows the reply, and can be retried", async ({ page, app, model }) => {
  model.replies.plan = "I would rather chat.";
  await app.openRun(newRun);
  await expect(headline(page)).toHaveText("The run failed at goal optimizer.");
  await expect(page.getByRole("alert").first()).toContainText("JSON");
  await expect(page.getByRole("figure", { name: "Reply" }).first()).toContainText("I would rather chat.");
  await expectAccessible(page);

  model.replies.plan = undefined;
  await button(page, "Retry").click();
  await expect(headline(page)).toHaveText(finished);
});

test("a run whose process died is shown as interrupted, and resumes", async ({ page, app, model }) => {
  const release = model.hold("plan");
  const { id } = await app.openRun(newRun);
  await expect(headline(page)).toHaveText("Goal optimizer is at work…");
  await app.kill();
  await expect(page.getByRole("alert")).toContainText("Turnout has stopped answering");
  await expect(headline(page)).toHaveText("The run was last seen at goal optimizer.");
  release();
  await app.start();
  await app.open(`/runs/${id}`);
  await expect(headline(page)).toHaveText("The run was interrupted at goal optimizer.");
  await expect(page.getByText("running", { exact: true })).toHaveCount(0);
  await button(page, "Resume").click();
  await expect(headline(page)).toHaveText(finished);
});

test("a page whose server answers again takes back its warning", async ({ page, app }) => {
  await page.route("**/api/changes?*", (route) => route.abort());
  await app.open();
  await expect(page.getByRole("alert")).toContainText("Turnout has stopped answering");
  await page.unrouteAll();
  await expect(page.getByRole("alert")).toBeHidden();
});

test("an experiment whose every run failed says why on its first tab", async ({ page, app, model }) => {
  model.replies.plan = "I would rather chat.";
  const body = {
    pipelines: ["sequential", "hierarchical"],
    personas: [{ text: personas.salaried }, { text: personas.freelancer }],
    repeats: 1,
    model: fakeModel,
  };
  const { id } = await ask(app.api.POST("/api/experiments", { body }));
  await app.open(`/experiments/${id}`);
  const reasons = page.getByRole("list", { name: "Why runs failed" });
  await expect(reasons).toContainText(/goal_optimizer.*JSON/);
  await expectAccessible(page);
  await reasons.getByRole("link", { name: "See all the failed runs" }).click();
  await expect(page.getByRole("checkbox")).toHaveCount(4);
});
