import { button, downloaded, expect, fakeModel, headline, personas, test } from "./fixtures";

test("a researcher types a persona, sees the skip, runs sequential beside it and exports both", async ({
  page,
  app,
}) => {
  await app.open();
  await expect(page.getByLabel("Persona")).toBeFocused();
  expect(page.url()).not.toContain("token");
  await page.keyboard.insertText(personas.freelancer);
  await page.keyboard.press("Control+Enter");

  await expect(headline(page)).toHaveText("Heuristic strategist was skipped, so 3 of 4 steps ran.");
  const route = page.getByRole("list", { name: "Route through hierarchical" });
  await expect(route).toContainText(/Why it was skipped\s*Freelance or gig worker — standard heuristics do not apply/);
  await expect(route).toContainText(
    /(?<!not )met\s*Gig worker: yes; the rule asks for yes.\s*persona_profiler.gig_worker/,
  );
  await expect(route.getByText("computed, no model")).toHaveCount(3);
  await expect(page.getByRole("heading", { name: "The next three things to do" })).toBeVisible();
  await expect(page.getByText("not professional advice")).toBeVisible();

  await button(page, "Run sequential beside it").click();
  await expect(page.getByRole("row", { name: "Agent steps 4 3 −1" })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("heading", { name: "What differs in the advice" })).toBeVisible();

  await button(page, "Export both").click();
  const { runs } = JSON.parse(await downloaded(page, page.getByRole("menuitem", { name: /^JSON Everything/ })));
  expect(runs).toMatchObject([
    { pipeline: "hierarchical", routing_decisions: { heuristic_strategist: { called: false } } },
    { pipeline: "sequential", routing_decisions: { heuristic_strategist: { called: true } } },
  ]);
});

test("an empty persona is refused, and a picked one runs on the picked pipeline and model", async ({
  page,
  app,
  model,
}) => {
  await app.open();
  await button(page, "Run").click();
  await expect(page.getByRole("alert")).toContainText("empty");

  await button(page, "Pick a persona").click();
  await page.getByLabel("Search personas").fill("uber and lyft");
  await page.getByRole("dialog").getByRole("listitem").first().getByRole("button").click();
  await page.getByLabel("Pipeline").selectOption("sequential");
  await page.getByLabel("Model").selectOption(fakeModel);
  await button(page, "Run").click();

  await expect(headline(page)).toHaveText("4 steps ran, and none was skipped.");
  await expect(page.getByRole("blockquote")).toContainText("uber and lyft");
  expect(model.calls).toEqual(["profile", "baseline", "plan", "review"]);
});

test("a run beside another shares its calls, and an unpriced cost stays unknown", async ({ page, app, model }) => {
  model.replies.profile = { facts: [{ quote: "nurse", kind: "goal_fire" }] };
  await app.openRun({ text: personas.salaried, model: fakeModel });
  await button(page, "Run sequential beside it").click();

  await expect(
    page.getByText("Against sequential, hierarchical made 1 fewer call and used 25% fewer tokens."),
  ).toBeVisible();
  await expect(page.getByRole("row", { name: "Tokens 4,000 3,000 −1,000" })).toBeVisible();
  await expect(page.getByRole("row", { name: "Cost unknown unknown unknown" })).toBeVisible();
  await expect(page.getByText(`share ${7 - model.calls.length} identical calls`)).toBeVisible();

  await button(page.getByRole("region", { name: "Route" }), "Persona profiler").click();
  await button(page, /^Call: answer/).click();
  await expect(page.getByText("small-001")).toBeVisible();
  await expect(page.getByRole("figure", { name: "Request: user" })).toContainText("as a nurse");
  await expect(page.getByRole("figure", { name: "Reply" })).toContainText('"kind":"goal_fire"');
});
