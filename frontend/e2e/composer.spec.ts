import { parse } from "yaml";
import { ask } from "@/api/client";
import { expectSaved, openNew, pressByKeys, shipped, step, storedFile, tabTo, textOf } from "./composing";
import { button, expect, expectAccessible, fakeModel, headline, test } from "./fixtures";

test("by keyboard alone: copy, add a rule and two reviewers, try, reload, undo and compare", async ({
  app,
  page,
  model,
}) => {
  test.slow();
  const { keyboard } = page;
  await app.open("/pipelines");
  await button(page, "Copy hierarchical").waitFor();
  await pressByKeys(button(page, "Copy hierarchical"));
  await keyboard.type("over 60\n");
  await expect(headline(page)).toHaveText("over-60 has 4 steps, and may skip 1");

  await tabTo(step(page, "Persona profiler"));
  await keyboard.press("ArrowDown");
  await pressByKeys(button(page, "Add a rule"));
  const rule = page.getByRole("group", { name: "rule 4" });
  await expect(rule.getByLabel("Fact")).toBeFocused();
  await keyboard.type("Age");
  await tabTo(rule.getByLabel("Value"));
  await keyboard.type("60");
  await expect(rule.getByRole("textbox", { name: "Expression" })).toHaveText("persona_profiler.age > 60");
  const { personas } = await ask(app.api.GET("/api/personas/starter"));
  const older = personas.filter(({ labels }) => (labels?.age ?? 0) > 60);
  await expect(rule).toContainText(`Skips ${older.length} of ${personas.length}`);

  await tabTo(step(page, "Heuristic strategist"), "Shift+Tab");
  await keyboard.press("ArrowDown");
  await pressByKeys(button(page, "Add a step after goal_optimizer"));
  await keyboard.type("two parallel\n");
  await expect(step(page, "Reviews")).toBeFocused();
  await expect(headline(page)).toHaveText("over-60 has 7 steps, and may skip 1");

  await pressByKeys(button(page, "Try it"), "Shift+Tab");
  await pressByKeys(button(page, "Run it")); // with no key
  await expect(page.getByRole("region", { name: "The try" })).toContainText("Succeeded");
  await tabTo(page.getByLabel("The persona's words"), "Shift+Tab");
  await keyboard.press("ControlOrMeta+a");
  await keyboard.type("I am 67.");
  await page.getByRole("option", { name: fakeModel }).waitFor({ state: "attached" });
  await keyboard.press("Tab");
  await keyboard.type(fakeModel);
  model.replies.profile = {
    facts: [
      { quote: "I am 67", kind: "age", amount: 67 },
      { quote: "I am 67", kind: "wages" },
    ],
  };
  await pressByKeys(button(page, "Run it"));
  await expect(page.getByRole("region", { name: "Canvas" })).toContainText(/Why it was skipped\s*Age is over 60/);
  await expect(page.getByRole("region", { name: "The try" })).toContainText("It skipped Heuristic strategist.");
  expect(model.calls).toEqual(["profile", "plan", "review", "review", "review"]);

  await page.reload();
  await expect(headline(page)).toHaveText("over-60 has 7 steps, and may skip 1");
  await keyboard.press("ControlOrMeta+z");
  await expect(headline(page)).toHaveText("over-60 has 4 steps, and may skip 1");
  await expectSaved(page);
  expect(await textOf(app, "over-60")).toBe(
    shipped("pipelines/hierarchical.yaml")
      .replace("name: hierarchical", "name: over-60")
      .replace(
        "  - agent: goal_optimizer",
        "      - when: persona_profiler.age > 60\n        reason: Age is over 60\n$&",
      ),
  );

  await pressByKeys(button(page, "Compare with…"));
  await expect(page.getByRole("menuitem").first()).toBeFocused();
  await keyboard.type("seq");
  await expect(page.getByRole("menuitem", { name: "sequential" })).toBeFocused();
  await keyboard.press("Enter");
  await expect(page.getByText(`${2 * personas.length} runs of ${personas.length} personas`)).toBeVisible();
  await pressByKeys(button(page, "Start"));
  await expect(page.getByText(new RegExp(`^over-60 skipped a step for \\d+ of ${personas.length}`))).toBeVisible();
});

test("pasted prompts are sent word for word, and their two forms are compared on personas with no numbers", async ({
  app,
  page,
  model,
}) => {
  const names = ["Profiler", "Strategist", "Optimizer", "Checker"];
  const promptOf = (name: string) => `  You are the ${name}: "{{be}}" brief.\n\n# Rules\n\t- none  \n`;
  const heuristics = "Save a fifth of your pay.\n---\nKeep three months in cash — always.";
  await app.open("/pipelines");
  await page.getByRole("link", { name: "Bring your own prompts" }).click();
  for (const name of names) await page.getByLabel(`Prompt of ${name}`).fill(promptOf(name));
  await page.getByLabel("Heuristics document").fill(heuristics);
  await expectAccessible(page);
  await button(page, "Make the two pipelines").click();
  await expect(headline(page)).toHaveText("mine-skipping has 4 steps, and may skip 1");

  for (const work of ["teach", "nurse", "drive", "cook"]) {
    for (const worry of ["debt", "old age", "rent"]) {
      await ask(
        app.api.POST("/api/personas", {
          body: { set: "wordy", text: `I ${work} for a living, and worry about ${worry}.` },
        }),
      );
    }
  }
  await step(page, "Strategist").click();
  await page.getByLabel("Try the rules on").selectOption("wordy");
  await button(page, "Compare with…").click();
  await page.getByRole("menuitem", { name: "mine-sequential" }).click();
  await page
    .getByRole("combobox", { name: /^Model/ })
    .first()
    .selectOption(fakeModel);
  for (const picker of await page.getByRole("combobox", { name: /^Model/ }).all()) await picker.selectOption(fakeModel);
  await expect(page.getByText("24 runs of 12 personas")).toBeVisible();
  await button(page, "Start").click();
  await expect(page.getByText(/^mine-skipping skipped a step for (all )?12 /)).toBeVisible();
  expect(model.systems).toEqual(
    new Set(names.map((name, i) => (i < 2 ? `${promptOf(name)}\n\n${heuristics}` : promptOf(name)))),
  );
});

test("every shipped pipeline goes to the canvas and back unchanged", async ({ app, page }) => {
  test.slow();
  for (const { name, steps } of (await ask(app.api.GET("/api/pipelines"))) ?? []) {
    await app.open(`/pipelines/${name}`);
    await expect(headline(page)).toContainText(`${name} has`);
    const count = (some: typeof steps): number => some.reduce((sum, inner) => sum + 1 + count(inner.steps ?? []), 0);
    await expect(page.locator("[data-step]")).toHaveCount(count(steps));
    await button(page, `Add a step after ${steps.at(-1)?.name}`).click();
    await page.keyboard.type("new agent\n");
    await expect(step(page, "New agent")).toBeFocused();
    await page.keyboard.press("Alt+ArrowUp");
    await expect(page.locator(`[data-step="steps/${steps.length - 1}"]`)).toBeFocused();
    await expectSaved(page);
    expect(await textOf(app, name)).toContain("agent: new_agent");
    await page.keyboard.press("Delete");
    await expect(step(page, "New agent")).toBeHidden();
    await expectSaved(page);
    expect(await storedFile(app, `pipelines/${name}.yaml`)).toMatchObject({
      text: shipped(`pipelines/${name}.yaml`),
      origin: "shipped",
    });
  }
});

test("every kind of step is sound when added, and can be nested, dragged, renamed and removed", async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 1024, height: 1800 });
  await openNew(app, "all", "result: goal_optimizer\nsteps:\n  - persona_profiler # first\n  - goal_optimizer\n");
  for (const kind of ["Sequence", "Tool", "Approval", "Team", "Loop", "Parallel", "Reviewer"]) {
    await button(page, "Add a step after goal_optimizer").click();
    await button(page.getByRole("dialog"), new RegExp(`^${kind} `)).click();
    await expect(page.locator('[data-step="steps/2"]')).toBeFocused();
  }
  await page.keyboard.press("Alt+ArrowRight");
  await expect(page.locator('[data-step="steps/2/parallel/0"]')).toBeFocused();
  await step(page, "Reviewer").dragTo(button(page, "Add a step after reviser"));
  await expect(page.locator('[data-step="steps/3/loop/1"]')).toContainText("Reviewer");
  await step(page, "Reviser").click();
  await button(page, "Move or remove").click();
  await page.getByRole("menuitem", { name: "Wrap in a sequence" }).click();
  await step(page, "Goal optimizer").click();
  await page.getByLabel("Agent name").fill("the planner");
  await page.keyboard.press("Enter");
  await step(page, "Approval").press("Delete");
  await expectSaved(page);

  const text = await textOf(app, "all");
  expect(parse(text)).toMatchObject({
    result: "new_agent ?? the_planner",
    steps: [
      "persona_profiler",
      { agent: "goal_optimizer", name: "the_planner" },
      { name: "parallel" },
      { loop: [{ sequence: [{ agent: "reviser" }] }, { reads: ["persona", "the_planner"] }] },
      { team: "lead" },
      { name: "computed" },
      { name: "sequence" },
    ],
  });
  expect(text).toContain("  - persona_profiler # first\n");
  expect((await ask(app.api.POST("/api/drafts/check", { body: { name: "all", text } }))).problems).toBeNull();

  await step(page, "Lead").click();
  for (const closed of [/^Reads/, /^Output/, /^Model/, /^What is sent/, /^Checks/, /^If it fails/])
    await button(page, closed).click();
  await expect(page.getByRole("figure", { name: "System prompt" })).toContainText("Give tasks to the members");
  await expectAccessible(page);
});

test("a fault shows at its step and its line, and a draft that is not YAML is saved too", async ({ app, page }) => {
  await openNew(
    app,
    "typo",
    "steps:\n  - persona_profiler\n  - agent: heuristic_strategist\n    skip_if: persona_profiler.fire_gaol\n",
  );
  await expect(step(page, "Heuristic strategist")).toContainText('did you mean "fire_goal"?');
  await button(page, "typo.yaml:4").click();
  await expect(page.locator(".cm-lintRange-error")).toHaveText("persona_profiler.fire_gaol");
  await expectAccessible(page);
  await page.getByRole("textbox", { name: "The pipeline's YAML" }).press("ControlOrMeta+End");
  await page.keyboard.type("oops: [");
  await expect(page.getByText("The text is not YAML yet")).toBeVisible();
  await expectSaved(page);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(step(page, "Heuristic strategist")).toBeVisible();
});

test("completions that arrive after the typing are still offered", async ({ app, page }) => {
  await openNew(app, "slow", "steps:\n  - persona_profiler\n  - agent: heuristic_strategist\n    skip_if: x\n");
  await expect(headline(page)).toHaveText("slow has 1 fault to mend");
  // The facts that a step can read come with the answer to this request.
  let answer = () => {};
  const answered = new Promise<void>((resolve) => {
    answer = resolve;
  });
  await page.route("**/api/drafts/check", (route) => answered.then(() => route.continue()));

  await step(page, "Heuristic strategist").click();
  const expression = page.getByRole("textbox", { name: "Expression" });
  await expression.press("ControlOrMeta+a");
  await page.keyboard.type("persona_profiler.fire");
  await expect(expression).toHaveText("persona_profiler.fire");
  await expectSaved(page);
  const completion = page.getByRole("listbox").getByRole("option", { name: /fire_goal/ });
  await expect(completion).toHaveCount(0);
  answer();
  await completion.first().click();
  await expect(headline(page)).toHaveText("slow has 2 steps, and may skip 1");
  await expectAccessible(page);
});

test("no key is lost when the canvas is used faster than it is painted", async ({ app, page }) => {
  await openNew(app, "fast", "steps:\n  - {name: a, tool: persona}\n  - {name: b, tool: persona}\n");
  await button(page, "Add a step after b").waitFor();
  // From here on no animation frame comes, as on a machine that is too busy to paint between two keys.
  await page.evaluate(() => Object.assign(window, { requestAnimationFrame: () => 0 }));
  await button(page, "Add a step after b").press("Enter");
  await page.keyboard.type("new agent\n");
  for (const key of ["Alt+ArrowUp", "Alt+ArrowUp", "ArrowDown", "ArrowDown", "Delete"]) await page.keyboard.press(key);
  await expect(page.locator("[data-step]")).toContainText([/^New agent/, /^A /]);
  await expect(page.locator("[data-step]")).toHaveCount(2);
});
