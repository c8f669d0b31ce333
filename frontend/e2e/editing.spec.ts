import type { Page } from "@playwright/test";
import { parse } from "yaml";
import { ask } from "@/api/client";
import type { App } from "./app";
import { expectSaved, openNew, shipped, step, storedFile, textOf } from "./composing";
import { button, expect, expectAccessible, fakeModel, headline, personas, tab, test } from "./fixtures";

const openCopy = (app: App) =>
  openNew(app, "mine", shipped("pipelines/hierarchical.yaml").replace("name: hierarchical", "name: mine"));

async function add(page: Page, gap: string, block: string) {
  await button(page, gap).click();
  await button(page.getByRole("dialog"), new RegExp(`^${block} `)).click();
}

async function rename(page: Page, label: string, name: string) {
  await page.getByLabel(label).first().fill(name);
  await page.keyboard.press("Enter");
}

const storedRun = (app: App, id: string) => ask(app.api.GET("/api/runs/{id}", { params: { path: { id } } }));

async function finishedRun(app: App, model: string) {
  const { id } = await app.startRun({ text: personas.salaried, pipeline: "mine", model });
  await expect.poll(async () => (await storedRun(app, id)).status).toBe("succeeded");
  return storedRun(app, id);
}

const historyOf = async (app: App, path: string) =>
  (await ask(app.api.GET("/api/library/versions", { params: { query: { path } } })))?.map(({ text }) => text);

test("reviewers in a loop read each new draft, the reviser gets their findings, and a pass ends it", async ({
  app,
  page,
  model,
}) => {
  await openCopy(app);
  await add(page, "Add a step after goal_optimizer", "Loop");
  await expect(page.getByText("reviser now gives the result.").first()).toBeVisible();
  await add(page, "Add a step after reviser", "Two parallel reviewers");
  await expect(page.getByLabel("Major, at most")).toHaveValue("0");
  await expectSaved(page);
  await finishedRun(app, "builtin");

  const prompts: string[] = [];
  let drafts = 0;
  model.script = (prompt) => {
    prompts.push(prompt);
    const findings = prompt.includes("Draft 2.")
      ? []
      : [{ target: "/summary", severity: "major", message: "Too vague." }];
    return /Find (figures|risks)/.test(prompt) ? { content: JSON.stringify({ findings }) } : {};
  };
  model.replies = {
    get plan() {
      return { summary: `Draft ${drafts++}.` };
    },
  };
  const run = await finishedRun(app, fakeModel);
  expect(run.result).toMatchObject({ summary: "Draft 2." });
  expect(run.steps.find(({ name }) => name === "loop")?.output).toMatchObject({ rounds: 2, met: true });
  const sentTo = (role: string) => prompts.filter((prompt) => prompt.includes(role));
  expect(sentTo("Improve the work")).toEqual([
    expect.stringContaining("Draft 0."),
    expect.stringMatching(/Draft 1.*Too vague/s),
  ]);
  expect(sentTo("Find risks")).toEqual([expect.stringContaining("Draft 1."), expect.stringContaining("Draft 2.")]);
  expect(prompts.at(-1)).toContain("Draft 2.");

  for (const severity of ["Critical", "Major"]) await page.getByLabel(`${severity}, at most`).fill("");
  await expect(step(page, "Loop")).toContainText("until can never hold");
});

test("a rename reaches the library's agents, a taken name is refused, and an unread step is a warning", async ({
  app,
  page,
}) => {
  await openCopy(app);
  const original = await textOf(app, "mine");
  await step(page, "Heuristic strategist").click();
  for (const [name, why] of [
    ["goal_optimizer", "Another step is named goal_optimizer."],
    ["persona", "persona means something else."],
  ] as const) {
    await rename(page, "Agent name", name);
    await expect(page.getByRole("alert")).toContainText(why);
  }
  await rename(page, "Agent name", "rules");
  await step(page, "Rules").waitFor();
  await expectSaved(page);
  const withBaseline = await app.startRun({ text: personas.salaried, pipeline: "hierarchical", model: "builtin" });
  const { result } = await finishedRun(app, "builtin");
  expect(result).toHaveProperty("deviations.0");
  await expect.poll(async () => (await storedRun(app, withBaseline.id)).result).toEqual(result);
  await rename(page, "Agent name", "heuristic_strategist");
  await expect.poll(() => textOf(app, "mine")).toBe(original);

  await step(page, "Goal optimizer").click();
  await button(page, /^Reads/).click();
  await button(page, "Remove heuristic_strategist").click();
  await expect(step(page, "Heuristic strategist")).toContainText("nothing reads heuristic_strategist");
  await expectAccessible(page);
});

test("a renamed field is still read, and a field's taken name is refused", async ({ app, page }) => {
  const pipeline = (field: string) => ({
    name: "mine",
    steps: [
      {
        agent: "router",
        instructions: "Decide.",
        computed: `{${field}: true, why: "easy"}`,
        output: {
          type: "object",
          required: [field],
          properties: { [field]: { type: "boolean" }, why: { type: "string" } },
        },
      },
      { agent: "writer", instructions: "Write.", skip_if: { when: `router.${field}`, reason: `{{router.${field}}}` } },
    ],
  });
  await openNew(app, "mine", JSON.stringify(pipeline("easy")));
  await step(page, "Router").click();
  await button(page, /^Output/).click();
  await rename(page, "Field name", "why");
  await expect(page.getByRole("alert")).toContainText("Another field is named why.");
  await rename(page, "Field name", "simple");
  await expect.poll(async () => parse(await textOf(app, "mine"))).toEqual(pipeline("simple"));
});

test("a rule's reason follows its number, 60k is 60000, and a run says the rule in words", async ({ app, page }) => {
  await openCopy(app);
  await step(page, "Heuristic strategist").click();
  const [gig, few] = [page.getByRole("group", { name: "rule 2" }), page.getByRole("group", { name: "rule 3" })];
  await few.getByLabel("Value").press("End");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("12");
  await expect(few.getByLabel("Reason")).toHaveValue(/^Fewer than 12 applicable heuristics — baseline/);

  await gig.getByLabel("Fact").selectOption("persona_profiler.age");
  await gig.getByLabel("Value").pressSequentially("60k");
  await expect(gig.getByRole("textbox", { name: "Expression" })).toHaveText("persona_profiler.age > 60000");
  await page.keyboard.type("%");
  await expect(page.getByText("“%” was left out.").first()).toBeVisible();
  await expect(gig.getByLabel("Reason")).toHaveValue(/^Freelance/);
  await button(gig, "Use “Age is over 60000”").click();
  await expectSaved(page);

  await app.openRun({ text: personas.salaried, pipeline: "mine", model: "builtin" });
  const rules = page.getByRole("list", { name: "Skip rules" }).first();
  await expect(rules).toContainText(/\d+ rules of thumb apply; the rule asks for fewer than 12\.\s*len\(heuristics/);
  await expect(rules).toContainText("Age is 31; the rule asks for more than 60,000.");
  await expect(page.getByText(/Why it was skipped\s*Fewer than 12 applicable/).first()).toBeVisible();

  await tab(page, "Decisions").click();
  await button(page, "Call it instead…").click();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^(Fork|Run)/ })
    .click();
  await expect(page.getByText(/^Why it was called\s*Called by a person, against the rules$/).first()).toBeVisible();
});

test("a rule on a list reads as words, on the track and under Decisions", async ({ app, page }) => {
  await app.openRun({ text: personas.freelancer, pipeline: "review-panel", model: "builtin" });
  await tab(page, "Decisions").click();
  await expect(page.getByRole("tabpanel")).toContainText("The rule asks that the topics lack “loan”.");
  await expect(page.getByRole("list", { name: "Skip rules" }).first()).toContainText("that the topics lack “credit”.");
});

test("two tabs keep both their edits, and the one that loses a conflict is in the history", async ({ app, page }) => {
  await openCopy(app);
  const other = await page.context().newPage();
  await other.goto(`${app.url}#/pipelines/mine`);
  for (const each of [page, other]) await tab(each, "Pipeline").click();
  /** Makes an edit in each tab, so that neither has seen the other's. */
  async function atOnce(mine: () => Promise<void>, theirs: () => Promise<void>) {
    let release = () => {};
    const saved = new Promise<void>((resolve) => {
      release = resolve;
    });
    await page.route("**/api/library/file?*", (route) => saved.then(() => route.continue()));
    await mine();
    await theirs();
    await expectSaved(other);
    release();
  }

  await atOnce(
    () => page.getByLabel("Description").fill("Mine"),
    () => other.getByLabel("Most model calls in a run").fill("40"),
  );
  await expect(other.getByLabel("Description")).toHaveValue("Mine");
  await expect(page.getByLabel("Most model calls in a run")).toHaveValue("40");

  await atOnce(
    () => page.getByLabel("Description").fill("Hers"),
    () => other.getByLabel("Description").fill("Theirs"),
  );
  await button(page, "Take theirs").click();
  await other.getByLabel("Description").fill("Theirs!");
  await expect(page.getByLabel("Description")).toHaveValue("Theirs!");
  await expect.poll(() => historyOf(app, "pipelines/mine.yaml")).toContainEqual(expect.stringContaining("Hers"));
});

test("the prompt that ran stays in the history, and an emptied one is sent to no model", async ({
  app,
  page,
  model,
}) => {
  const path = "PROMPT-GOAL-OPTIMIZER.md";
  await openCopy(app);
  await app.open(`/pipelines/library/${path}`);
  const write = async (text: string) => {
    await page.getByRole("textbox", { name: `The text of ${path}` }).fill(text);
    await expect.poll(async () => (await storedFile(app, path)).text).toBe(text);
  };
  for (const text of ["A first try.", "This one ran."]) await write(text);
  await finishedRun(app, fakeModel);
  for (const text of ["This one did not.", ""]) await write(text);
  expect(await historyOf(app, path)).toEqual(["", "This one ran.", shipped(path)]);

  await expect(page.getByText("This prompt is empty")).toBeVisible();
  model.calls.length = 0;
  await expect(app.startRun({ text: personas.salaried, pipeline: "mine", model: fakeModel })).rejects.toThrow(path);
  expect(model.calls).toEqual([]);
});

test("a prompt cannot be deleted while an unfinished pipeline uses it", async ({ app, page }) => {
  const path = "PROMPT-AIDE.md";
  await ask(app.api.POST("/api/library", { body: { name: "PROMPT-AIDE", text: "Help." } }));
  await openNew(app, "mine", `steps: [{agent: helper, prompt: ${path}, reads: nothing_yet}]`);
  await expect(headline(page)).toContainText("fault");
  await app.open(`/pipelines/library/${path}`);
  await button(page, "Delete").click();
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(page.getByRole("alert")).toContainText("the pipeline mine");
  expect(await historyOf(app, path)).toEqual(["Help."]);
});

test("a pipeline in a Windows code page is refused, with that as the cause", async ({ app, page }) => {
  await app.open("/pipelines");
  await button(page, "Copy sequential").waitFor();
  const buffer = Buffer.from("description: café\nsteps: [persona_profiler]\n", "latin1");
  await page.locator("input[type=file]").setInputFiles({ name: "old.yaml", mimeType: "text/yaml", buffer });
  await expect(page.getByText("old.yaml is not in UTF-8").first()).toBeVisible();
  await expect(headline(page)).toHaveText("Copy a pipeline, and make it yours");
});
