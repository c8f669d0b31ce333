import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Page } from "@playwright/test";
import { ask } from "@/api/client";
import { binary } from "./app";
import { button, expect, expectAccessible, fakeModel, headline, personas, tab, test } from "./fixtures";

const newRun = { text: personas.salaried, model: fakeModel, pipeline: "sequential" };
const finished = "4 steps ran, and none was skipped.";
const slowCalls = (page: Page) => page.getByRole("list", { name: "Slow calls" });

test("a hung call shows its time, attempt and last error, also after a reload, and can be cancelled", async ({
  page,
  app,
  model,
}) => {
  model.faults = ["overloaded", "dropped"];
  const release = model.hold("profile");
  await app.openRun(newRun);
  await expect(slowCalls(page)).toContainText(/Persona profiler on openai\/small: \d+ s so far/);
  await expect(slowCalls(page)).toContainText(
    /Attempt 3 has been in flight for \d+ s, with a time limit of .*Last error/,
  );
  await expect(slowCalls(page)).not.toHaveText((await slowCalls(page).textContent()) ?? "");
  await page.reload();
  await expect(slowCalls(page)).toContainText("Attempt 3");
  await tab(page, "Steps and calls").click();
  await page
    .getByRole("tabpanel")
    .getByRole("button", { name: /running · \d+ s · attempt 3/ })
    .click();
  await expect(page.getByText(/No reply yet: \d+ s so far/)).toBeVisible();
  await expectAccessible(page);

  await button(page, "Cancel the run").click();
  await expect(headline(page)).toHaveText("The run was cancelled at persona profiler.");
  await expect(slowCalls(page)).toHaveCount(0);
  await expect(page.getByText("and 2 attempts of unknown cost")).toBeVisible();
  release();
  await button(page, "Resume").click();
  await expect(headline(page)).toHaveText(finished);
});

test("a call lists its failed attempts, and marks those that may have been billed", async ({ page, app, model }) => {
  model.faults = ["overloaded", "dropped"];
  await app.openRun(newRun);
  await expect(headline(page)).toHaveText(finished);
  await expect(page.getByRole("region", { name: "Route" })).toContainText("and 1 attempt of unknown cost");
  await tab(page, "Steps and calls").click();
  await page.getByRole("button", { name: /2 retries/ }).click();
  await page.getByText("Call: answer").click();
  await expect(page.getByText(/^Attempt 1: .*overloaded/)).not.toContainText("cost unknown");
  await expect(page.getByText(/^Attempt 2: /)).toContainText("cost unknown");
});

test("a run whose reply was cut off goes on with a higher cap, which its call shows", async ({ page, app, model }) => {
  model.neededTokens = 100_000;
  await app.openRun(newRun);
  await button(page, "Raise the cap and go on").click();
  await expect(page.getByLabel("Cap on output")).toHaveValue("128000");
  await expectAccessible(page);
  await page.getByLabel("Cap on output").press("Enter");
  await expect(headline(page)).toHaveText(finished);
  await tab(page, "Steps and calls").click();
  await page
    .getByRole("tabpanel")
    .getByRole("button", { name: /Goal optimizer/ })
    .click();
  await page.getByText("Call: answer").last().click();
  await expect(page.getByText("output capped at 128,000")).toBeVisible();
});

test("an experiment that paused on cut-off replies goes on with a higher cap", async ({ page, app, model }) => {
  model.neededTokens = 50_000;
  model.faults = ["dropped", "dropped"];
  const body = {
    pipelines: ["sequential", "hierarchical"],
    set: "starter",
    model: fakeModel,
    concurrency: 1,
    repeats: 1,
  };
  const { id } = await ask(app.api.POST("/api/experiments", { body }));
  await app.open(`/experiments/${id}?tab=methods`);
  await expect(page.getByText(/^Paused after/)).toBeVisible();
  await button(page, "Raise the cap and go on").click();
  await expect.poll(async () => (await ask(app.api.GET("/api/experiments")))?.[0]?.status).toBe("succeeded");
  await expect(page.getByText("and 2 attempts of unknown cost, such as time-outs")).toBeVisible();
});

test("an experiment's page shows the slow calls of a command in another process", async ({ page, app, model }) => {
  const release = model.hold("profile");
  const args = ["compare", "sequential", "hierarchical", "--set", "starter", "--model", fakeModel];
  const command = spawn(binary, [...args, "--concurrency", "5"], { env: app.env, stdio: "ignore" });
  const ended = once(command, "exit");
  try {
    await app.open("/experiments");
    await page.getByRole("link", { name: /sequential/ }).click();
    await expect(page.getByText("Waiting for 5 slow calls")).toBeVisible({ timeout: 30_000 });
    await expect(slowCalls(page).getByRole("listitem")).toHaveCount(3);
    await expectAccessible(page);
    await slowCalls(page).getByRole("link").first().click();
    await expect(slowCalls(page)).toContainText("Attempt 1 has been in flight");
    await page.getByRole("link", { name: "Cancel in its experiment" }).first().click();
    await expect(page.getByText("Waiting for 5 slow calls")).toBeVisible();
    release();
    await ended;
    await expect(slowCalls(page)).toHaveCount(0);
  } finally {
    command.kill("SIGKILL");
  }
});
