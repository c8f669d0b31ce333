import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { ask } from "@/api/client";
import { ofStudy } from "@/api/studies";
import { FakeModel } from "./fakeModel";
import { button, expect, expectAccessible, headline, test } from "./fixtures";
import { agree, answer, createStudy, fillIn, households, opening, turnout } from "./studying";

const written = join(import.meta.dirname, "../../../shared/data/model-replies");
const linesOf = (name: string) =>
  readFileSync(join(written, name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** For each persona, the numbers of two plans that a capable model wrote. */
const twoPlans: Record<string, number[]> = {
  gig: [7, 21],
  fire: [8, 22],
  couple: [11, 26],
  retiree: [13, 25],
  vague: [15, 10],
};

const wordsOn = async (page: Page) => (await page.locator("main").innerText()).split(/\s+/).filter(Boolean).length;

test("the default study of a capable model's plans fits a phone, and its words fit the time that it states", async ({
  page,
  app,
  model,
}) => {
  test.skip(!existsSync(written), "this test reads ../shared/data/model-replies");
  test.slow();
  const [people, replies] = [linesOf("personas.jsonl"), linesOf("replies.jsonl")];
  model.script = (prompt) => {
    const { id } = people.find(({ text }) => prompt.includes(text.slice(0, 40)));
    const number = twoPlans[id]?.[prompt.includes("Take side 1") ? 1 : 0];
    return { content: JSON.stringify({ deviations: [], ...replies.find(({ no }) => no === number).reply }) };
  };
  const files = [0, 1].map((side) => {
    const agent = `writer: {instructions: Take side ${side}., reads: [persona], output: plan}`;
    writeFileSync(
      join(app.home, `${side}.yaml`),
      `name: side-${side}\nresult: writer\nagents:\n  ${agent}\nsteps:\n  - agent: writer\n`,
    );
    return `${side}.yaml`;
  });
  const source = ["--personas", join(written, "personas.jsonl"), "--model", `ollama/${FakeModel.id}`];
  const experiment = (await turnout(app, "compare", ...files, ...source, "--json")).id;
  const { id, survey } = await ask(app.api.POST("/api/studies", { body: { experiment } }));
  expect(survey).toMatchObject({ shown: 5, withheld: 0 });
  expect(survey.plans?.[0]?.mean_words).toBeGreaterThan(300);
  await ask(app.api.PUT("/api/studies/{id}/listener", { ...ofStudy(id), body: {} }));
  const { url, design, effort } = await ask(app.api.GET("/api/studies/{id}", ofStudy(id)));

  const screen = { width: 390, height: 844 };
  await page.setViewportSize(screen);
  await page.goto(`${url}?PROLIFIC_PID=5f1a&STUDY_ID=s1&SESSION_ID=u1`);
  await expect(page.getByText(`takes about ${effort.minutes} minutes`)).toBeVisible();
  let words = await wordsOn(page);
  await agree(page);
  const items = Array.from({ length: design.items }, (_, at) => `Household ${at + 1} of ${design.items}`);
  for (const heading of [...opening, ...items]) {
    await expect(headline(page)).toHaveText(heading);
    words += await wordsOn(page);
    for (const name of items.includes(heading) ? ["Plan A", "Plan B"] : []) {
      const box = await page.getByRole("region", { name, exact: true }).boundingBox();
      expect(box?.height).toBeLessThan(screen.height);
    }
    if (heading === items[0]) {
      await expect(page.getByText("Each month", { exact: true })).toHaveCount(0);
      await button(page, "Read all of Plan B").click();
      await expect(page.getByText("Each month", { exact: true })).toHaveCount(1);
      await button(page, "Questions").click();
      await expect(page.getByRole("group").first()).toBeInViewport();
      await expect(button(page, "Plan A")).toBeInViewport();
      await expectAccessible(page);
      await page.setViewportSize(screen);
    }
    await answer(page, heading);
  }
  await expect(page.getByText(design.prolific.done)).toBeVisible();
  words += await wordsOn(page);

  expect(design.items).toBeGreaterThanOrEqual(3);
  expect(effort.minutes).toBeLessThanOrEqual(11);
  expect(words / 238).toBeLessThan(effort.minutes - 1); // a minute is left for answering
  expect(Math.abs(words / effort.words - 1)).toBeLessThan(0.1);
});

test("a researcher sees the cost and the pages of unsaved edits, and keeps her wording through a change of task", async ({
  page,
  app,
}) => {
  const study = await createStudy(app);
  await app.open(`/studies/${study.id}?tab=design`);
  const reworded = "Which would you give a friend?";
  await page.getByRole("group", { name: "question 3" }).getByLabel("Question", { exact: true }).fill(reworded);
  await page.getByLabel("Each item shows").selectOption("rate");
  await button(page, "Save").click();
  await expect(page.getByText("Saved.", { exact: true })).toBeVisible();
  await page.getByLabel("Each item shows").selectOption("choose");
  await page.getByLabel("Pay for an hour").fill("60");
  await expect(page.getByText(`At $60.00 an hour the reward is $${study.effort.minutes}.00`)).toBeVisible();
  await button(page, "Add comprehension question").click();
  const added = page.getByRole("group", { name: "comprehension question 1" });
  await added.getByLabel("What participants read").fill("What will you read?");
  await added.getByLabel("Options").fill("Poems\nPlans");
  await added.getByLabel("Those that pass").fill("Plans");

  await page.getByRole("tab", { name: "Preview" }).click();
  for (const text of [
    "What will you read?",
    "About you",
    reworded,
    ...households.slice(1),
    study.design.prolific.done,
  ]) {
    await button(page, "Next page").click();
    await expect(page.getByText(text)).toBeVisible();
  }
});

test("a researcher is asked before she opens a flawed study, tests its address, and gets whom to pay", async ({
  page,
  app,
}) => {
  test.slow();
  const study = await createStudy(app);
  const changes = { checks: study.design.checks.slice(1), exclusions: { median_seconds: 0 } };
  await turnout(app, "study", "edit", study.id, JSON.stringify(changes), "--json");
  await app.open(`/studies/${study.id}?tab=collect`);
  await button(page, "Open the study").click();
  await expect(page.getByRole("dialog")).toContainText("Nobody can reach the code for failed checks");
  await button(page, "Open anyway").click();
  const url = await page.getByLabel("Participants' address").inputValue();
  await page.getByLabel("Your public HTTPS address").fill(url);
  await button(page, "Test the address").click();
  await expect(page.getByText("reaches this study, but without HTTPS")).toBeVisible();
  const link = page.getByRole("textbox", { name: "Study link" });
  await expect(link).toHaveValue(new RegExp(`^${url}\\?PROLIFIC_PID=`));
  await button(page, "Copy: Study link").click();
  await expect(page.getByText("Copied.", { exact: true })).toBeVisible();
  await expectAccessible(page);

  await page.goto((await link.inputValue()).replaceAll(/\{\{%(\w+)%\}\}/g, "her-$1"));
  await agree(page);
  await answer(page, ...opening, ...households);
  await expect(headline(page)).toHaveText("Thank you");
  await app.open(`/studies/${study.id}?tab=payments`);
  await expect(page.getByRole("textbox", { name: "Prolific ids" })).toHaveValue("her-PROLIFIC_PID");
  await expectAccessible(page);
});

test("the count of those who finished adds up to the analysed and the excluded", async ({ page, app }) => {
  const study = await createStudy(app);
  await ask(app.api.PUT("/api/studies/{id}/listener", { ...ofStudy(study.id), body: {} }));
  const { url } = await ask(app.api.GET("/api/studies/{id}", ofStudy(study.id)));
  await page.goto(`${url}?PROLIFIC_PID=5f1a&STUDY_ID=s1&SESSION_ID=u1`);
  await agree(page);
  await answer(page, ...opening);
  for (const heading of households) {
    await fillIn(page, heading);
    for (const wrong of await page.getByRole("radio", { name: "Strongly agree" }).all()) await wrong.check();
    await button(page, "Continue").click();
  }
  await expect(page.getByText(study.design.prolific.failed_checks)).toBeVisible();
  await app.open(`/studies/${study.id}?tab=results`);
  await expect(page.getByText("1 finished: 0 of 40 are done, and 1 got the code for failed checks")).toBeVisible();
  await expect(page.getByText("1 failed attention checks")).toBeVisible();
});
