import { join } from "node:path";
import { ask } from "@/api/client";
import { ofStudy } from "@/api/studies";
import { FakeModel } from "./fakeModel";
import { button, downloaded, expect, expectAccessible, headline, personas, tab, test } from "./fixtures";
import { agree, answer, compare, createStudy, fillIn, households, opening, serveStudy, turnout } from "./studying";

test("a participant gets from a Prolific link to her code on a phone, through a reload and a restart", async ({
  page,
  app,
}) => {
  test.slow();
  const study = await createStudy(app);
  let server = await serveStudy(app, study.id);
  try {
    const received: Promise<string>[] = [];
    page.on("response", (response) => received.push(response.text().catch(() => "")));
    const onPhone = async () => {
      await expectAccessible(page);
      await page.setViewportSize({ width: 360, height: 740 });
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    };
    await page.goto(`${server.url}?PROLIFIC_PID=5f1a&STUDY_ID=s1&SESSION_ID=u1`);
    await expect(headline(page)).toHaveText("Before you begin");
    await onPhone();
    expect(await page.evaluate(() => localStorage.length + sessionStorage.length + document.cookie.length)).toBe(0);
    await button(page, /^I agree/).dblclick({ delay: 100 });
    await answer(page, ...opening);

    await fillIn(page, "Household 1 of 3");
    await page.reload();
    await expect(page.getByRole("radio", { name: "Plan B" })).toBeChecked();
    await onPhone();
    await button(page, "Continue").dblclick();

    await fillIn(page, "Household 2 of 3");
    await server.kill();
    await button(page, "Continue").click();
    await expect(page.getByRole("status")).toContainText("The connection is lost");
    await expect(headline(page)).toHaveText("Household 2 of 3");
    server = await serveStudy(app, study.id);
    await answer(page, "Household 3 of 3");

    const code = study.design.prolific.done;
    await expect(page.getByText(code)).toBeVisible();
    await expect(page.getByRole("link")).toHaveAttribute("href", new RegExp(`/submissions/complete\\?cc=${code}$`));
    await onPhone();
    const bytes = (await Promise.all(received)).join();
    expect(bytes).toContain("What to do");
    const secrets = `sequential|rules-only|builtin|pipeline|deviation|audit|/api/|${study.experiment}`;
    expect(bytes.match(new RegExp(`.{0,30}(${secrets}).{0,30}`, "gi"))).toBeNull();
    expect((await turnout(app, "study", "export", study.id)).participants).toMatchObject([
      { status: "done", answers: { length: 5 } },
    ]);

    await button(page, "Withdraw").click();
    await expectAccessible(page);
    await button(page, "Withdraw and erase").click();
    await expect(headline(page)).toHaveText("You have withdrawn");
  } finally {
    await server.kill();
  }
});

test("two people go through a lab session, which only the PIN ends", async ({ page, app }) => {
  test.slow();
  const study = await createStudy(app);
  await turnout(app, "study", "edit", study.id, JSON.stringify({ exclusions: { median_seconds: 0 } }), "--json");
  const otherTab = await page.context().newPage();
  await otherTab.goto(`${app.url}#/runs`);
  await expect(otherTab.getByRole("table")).toBeVisible();
  await app.open("/studies");
  await page.getByRole("link", { name: study.design.name }).click();
  await page.getByRole("tab", { name: "Collect" }).click();
  await page.getByLabel("A PIN").fill("2468");
  await button(page, "Start a lab session").click();
  await expect(headline(otherTab)).toHaveText("Before you begin");
  await otherTab.close();
  await agree(page);
  await answer(page, ...opening, ...households);
  await button(page, "Next participant").click();
  await agree(page);
  await answer(page, ...opening);
  await expect(headline(page)).toHaveText("Household 1 of 3");
  await button(page, "Continue").click();
  await expect(page.getByText("Please answer this question to go on.").first()).toBeVisible();

  await page.goBack();
  await expect(page.getByRole("navigation")).toHaveCount(0);
  await app.kill();
  await app.start();
  await page.reload();
  expect((await app.api.GET("/api/runs")).response.status).toBe(404);
  await answer(page, ...households);
  await expect(headline(page)).toHaveText("Thank you");

  await button(page, "Researcher").click();
  await page.getByLabel("PIN").fill("1357");
  await button(page, "End session").click();
  await expect(page.getByRole("dialog")).toContainText("That is not the PIN");
  await page.getByLabel("PIN").fill("2468");
  await button(page, "End session").click();
  await expect(page.getByRole("navigation")).toBeVisible();
  await app.open(`/studies/${study.id}`);
  await expect(page.getByText("2 of 40 are done")).toBeVisible();
  await expect(page.getByText("3 won, 0 tied, 3 lost")).toBeVisible();
  await expectAccessible(page);

  await button(page, "Export").click();
  expect(await downloaded(page, page.getByRole("menuitem", { name: "Answers (CSV)" }))).toContain(",lab,done,true,");
  await page.getByRole("tab", { name: "Participants" }).click();
  await page.getByLabel("Pseudonym or Prolific id").fill(await page.locator("tbody code").first().innerText());
  await button(page, "Withdraw").click();
  await button(page, "Withdraw and erase").click();
  await expect(page.getByText("No: withdrawn")).toBeVisible();
  await app.open(`/experiments/${study.experiment}?tab=people`);
  await expect(page.getByText("1 of 40 done, interim")).toBeVisible();
});

test("a researcher makes, edits, previews and opens a study", async ({ page, app }) => {
  test.slow();
  await compare(app);
  await app.open("/studies");
  await button(page, "Make a study").click();
  await button(page, "Make the study").click();
  await expect(page.getByText("The plans differ for 3 of 3 personas")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("tab", { name: "Design" }).click();
  await page.getByLabel("Each item shows").selectOption("rate");
  await page.getByLabel("Participants", { exact: true }).fill("12");
  await button(page, "Add question").click();
  await page
    .getByRole("group", { name: "question 4" })
    .getByLabel("Question", { exact: true })
    .fill("How clear is it?");
  await expectAccessible(page);
  await button(page, "Save").click();
  await expect(headline(page)).toHaveText("12 people will rate plans for 3 personas");

  await page.getByRole("tab", { name: "Preview" }).click();
  for (const _ of ["consent", ...opening]) await button(page, "Next page").click();
  await expect(page.getByRole("region", { name: "The plan" })).toContainText("How clear is it?");

  await page.getByRole("tab", { name: "Collect" }).click();
  await button(page, "Open the study").click();
  const url = await page.getByLabel("Participants' address").inputValue();
  await expectAccessible(page);
  await app.kill();
  await app.start();
  await page.goto(url);
  await button(page, "I do not agree").click();
  await expect(headline(page)).toHaveText("You have not taken part");
  await page.reload();
  await expect(headline(page)).toHaveText("You have not taken part");
});

test("closing a study that someone is answering asks first, and she reads that it has closed", async ({
  page,
  app,
}) => {
  test.slow();
  const { id } = await createStudy(app);
  const open = () => ask(app.api.PUT("/api/studies/{id}/listener", { ...ofStudy(id), body: {} }));
  await open();
  const hers = await page.context().newPage();
  await hers.goto((await ask(app.api.GET("/api/studies/{id}", ofStudy(id)))).url as string);
  await agree(hers);
  await fillIn(hers, "What you will do");

  await app.open(`/studies/${id}?tab=collect`);
  await button(page, "Close the study").click();
  await expect(page.getByRole("dialog")).toContainText("1 participant is answering now");
  await button(page, "Close it now").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await button(hers, "Continue").click();
  await expect(headline(hers)).toHaveText("This study has closed");
  await expectAccessible(hers);

  await open();
  await hers.reload();
  await fillIn(hers, "What you will do");
  await button(page, "Delete the study").click();
  await expect(page.getByRole("dialog")).toContainText("1 participant is answering now");
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await button(hers, "Continue").click();
  await expect(headline(hers)).toHaveText("This study has closed");
});

test("in the lab, the next person starts afresh after someone walks away", async ({ page, app }) => {
  const { id } = await createStudy(app);
  await ask(app.api.POST("/api/studies/{id}/lab", { ...ofStudy(id), body: { pin: "2468" } }));
  await page.clock.install();
  await app.open();
  await agree(page);
  await button(page, "I am a new participant").click();
  await button(page, "Start afresh").click();
  await agree(page);
  await fillIn(page, "What you will do");

  await page.clock.fastForward("02:01");
  await expectAccessible(page);
  await button(page, "I am still here").click();
  await answer(page, "What you will do");
  await fillIn(page, "About you");
  await page.clock.fastForward("02:01");
  await expect(page.getByRole("dialog")).toContainText("Are you still there?");
  await page.clock.fastForward("01:01");
  await expect(headline(page)).toHaveText("Before you begin");
  await expect(button(page, "Withdraw")).toBeHidden();
});

test("a participant describes herself, waits, and rates her plan", async ({ page, app, model }) => {
  test.slow();
  const experiment = await compare(app, `rules-only.yaml@ollama/${FakeModel.id}`);
  const { id } = await ask(app.api.POST("/api/studies", { body: { experiment, kind: "own" } }));
  await ask(app.api.PUT("/api/studies/{id}/listener", { ...ofStudy(id), body: {} }));
  await page.goto((await ask(app.api.GET("/api/studies/{id}", ofStudy(id)))).url as string);
  await expect(page.getByText("sent to no outside provider")).toBeVisible();
  await agree(page);
  await answer(page, ...opening);
  await page.getByLabel("Describe your finances").fill(personas.salaried);
  await expectAccessible(page);
  const release = model.hold("profile");
  await button(page, "Continue").click();
  await expect(headline(page)).toHaveText("Your plan is being written");
  await expectAccessible(page);
  release();
  await answer(page, "Written for you");
  await expect(headline(page)).toHaveText("Thank you");
});

test("pipelines that gave the same plans are said to", async ({ page, app }) => {
  await app.open(`/studies/${(await createStudy(app, "hierarchical")).id}`);
  await expect(headline(page)).toHaveText("These pipelines gave the same plans");
});

test("a study of support tickets speaks of answers, and of no plan", async ({ page, app }) => {
  const example = (name: string) => join(import.meta.dirname, "../../examples/tickets", name);
  const pipelines = ["always-check.yaml", "check-if-unsure.yaml"].map(example);
  const experiment = await turnout(app, "compare", ...pipelines, "--personas", example("tickets.csv"), "--json");
  const { id } = await turnout(app, "study", "create", "--experiment", experiment.id, "--json");
  await app.open(`/studies/${id}`);
  await expect(headline(page)).toHaveText("40 people will rate answers for 4 personas");
  for (const [name, text] of [
    ["Power and blinding", "get each answer in one layout"],
    ["Design", "Beside two answers"],
    ["Collect", "People compare"],
  ] as const) {
    await tab(page, name).click();
    await expect(page.getByRole("main")).toContainText(text);
    await expect(page.getByRole("main")).not.toContainText(/\bplans?\b|financ/i);
  }
});

test("a comparison says how often each measure picked what people picked, as they finish", async ({ page, app }) => {
  const study = await createStudy(app);
  const lenient = JSON.stringify({ exclusions: { failed_checks: 0, median_seconds: 0 } });
  await turnout(app, "study", "edit", study.id, lenient, "--json");
  await app.open(`/experiments/${study.experiment}?tab=people`);
  await expect(page.getByRole("heading", { name: "What people think" })).toBeVisible();
  const server = await serveStudy(app, study.id);
  try {
    const participant = await page.context().newPage();
    await participant.goto(`${server.url}?PROLIFIC_PID=5f1a`);
    await agree(participant);
    await answer(participant, ...opening, ...households);
    await expect(participant.getByText(study.design.prolific.done)).toBeVisible();
    await participant.close();
    await expect(page.getByText(/^3 picks by 1 participant of .* on 3 personas/)).toBeVisible();
    await expect(
      page
        .getByRole("region", { name: /^Agreement with/ })
        .getByRole("rowheader")
        .first(),
    ).toHaveText("Audit score");
    await expectAccessible(page);
  } finally {
    await server.kill();
  }
});
