import type { Locator } from "@playwright/test";
import { ask } from "@/api/client";
import { byId } from "@/api/runs";
import type { App } from "./app";
import { button, expect, headline, personas, tab, test } from "./fixtures";

const howMany = async (app: App, path: "/api/runs" | "/api/experiments" | "/api/studies" | "/api/pipelines") =>
  ((await ask<unknown[] | null>(app.api.GET(path))) ?? []).length;

const presses = {
  "a double click": (pressed: Locator) => pressed.dblclick(),
  "two clicks before the page can redraw": (pressed: Locator) =>
    pressed.and(pressed.page().locator(":enabled")).evaluate((element: HTMLElement) => {
      element.click();
      element.click();
    }),
};

for (const [name, press] of Object.entries(presses)) {
  test(`${name} makes one of each thing`, async ({ page, app }) => {
    await app.open();
    await page.getByLabel("Persona", { exact: true }).fill(personas.salaried);
    await press(button(page, "Run"));
    await expect(headline(page)).toContainText("ran");
    await press(button(page, "Run sequential beside it"));
    await expect(button(page, "See it beside sequential")).toBeVisible();
    expect(await howMany(app, "/api/runs")).toBe(2);

    await app.open("/experiments/new");
    await press(button(page, "Start"));
    await expect(page.getByRole("tablist")).toBeVisible();
    expect(await howMany(app, "/api/experiments")).toBe(1);

    await button(page, "Extend").click();
    await page.getByLabel("Repeats in all").fill("2");
    await press(button(page.getByRole("dialog"), "Extend"));
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect.poll(() => ask(app.api.GET("/api/experiments"))).toMatchObject([{ repeats: 2, status: "succeeded" }]);

    await app.open("/studies");
    await button(page, "Make a study").click();
    await expect(page.getByLabel("Experiment", { exact: true })).not.toHaveValue("");
    await press(button(page, "Make the study"));
    await expect(tab(page, "Design")).toBeVisible();
    expect(await howMany(app, "/api/studies")).toBe(1);

    const shipped = await howMany(app, "/api/pipelines");
    await app.open("/pipelines");
    await page.getByRole("link", { name: "Bring your own prompts" }).click();
    for (const agent of ["Profiler", "Strategist", "Optimizer", "Checker"])
      await page.getByLabel(`Prompt of ${agent}`).fill("Advise.");
    await press(button(page, "Make the two pipelines"));
    await expect(page).toHaveURL(/mine-skipping$/);
    expect(await howMany(app, "/api/pipelines")).toBe(shipped + 2);
  });
}

test("a run whose answer was lost is not made again after a reload, but a later one is", async ({ page, app }) => {
  await app.open();
  await page.getByLabel("Persona", { exact: true }).fill(personas.salaried);
  await page.route("**/api/runs", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, "Run").click();
  await expect(page.getByRole("alert")).toContainText("does not answer");
  expect(await howMany(app, "/api/runs")).toBe(1);

  await page.reload();
  await button(page, "Run").click();
  await expect(headline(page)).toContainText("ran");
  expect(await howMany(app, "/api/runs")).toBe(1);

  await page.goBack();
  await button(page, "Run").click();
  await expect(headline(page)).toContainText("ran");
  expect(await howMany(app, "/api/runs")).toBe(2);
});

test("a double click opens a dialog and removes one entry, but turns two pages", async ({ page, app }) => {
  const body = { pipelines: ["sequential", "hierarchical"], set: "starter", repeats: 1 };
  const { id } = await ask(app.api.POST("/api/experiments", { body }));
  await app.open(`/experiments/${id}`);
  await button(page, "Extend").dblclick({ delay: 100 });
  await page.getByLabel("Repeats in all").fill("2");
  await button(page, "Cancel").click();

  const study = await ask(app.api.POST("/api/studies", { body: { experiment: id } }));
  await app.open(`/studies/${study.id}?tab=design`);
  await button(page, "Remove question 1").dblclick();
  await expect(button(page, /^Remove question/)).toHaveCount((study.design.questions?.length ?? 0) - 1);
  await button(page, "Discard").click();
  await tab(page, "Preview").click();
  await button(page, "Next page").dblclick();
  await expect(page.getByText(/^Page 3 of/)).toBeVisible();
});

test("personas, a measure and a search that are sent again add nothing", async ({ app }) => {
  const pipelines = ["sequential", "hierarchical", "always-skip"];
  const { id } = await ask(app.api.POST("/api/experiments", { body: { pipelines, set: "starter", repeats: 1 } }));
  const measures = [{ name: "long", kind: "expression" as const, expression: "len(persona) > 300" }];
  const experiment = () => ask(app.api.GET("/api/experiments/{id}", byId(id)));
  const ended = () => expect.poll(experiment).toMatchObject({ status: "succeeded" });
  async function sendEach() {
    await ask(app.api.POST("/api/persona-sets", { body: { name: "mine" } }));
    await ask(app.api.POST("/api/personas", { body: { set: "mine", text: personas.salaried } }));
    await ask(app.api.POST("/api/personas/generate", { body: { set: "mine", count: 3, seed: 1 } }));
    await ask(app.api.POST("/api/personas/copy", { body: { set: "starter", to: "mine" } }));
    await ended();
    await app.api.POST("/api/experiments/{id}/resume", { ...byId(id), body: { measures } }); // refused the second time
    await ended();
    await ask(app.api.PUT("/api/experiments/{id}/tuning", { ...byId(id), body: { step: "heuristic_strategist" } }));
    const { measures: own, tuning } = await experiment();
    return { own, tuning, sets: await ask(app.api.GET("/api/persona-sets")) };
  }
  const first = await sendEach();
  expect(first.sets).toContainEqual(expect.objectContaining({ name: "mine", count: 49 }));
  expect(first.own).toMatchObject(measures);
  expect(await sendEach()).toEqual(first);
});
