import type { Locator } from "@playwright/test";
import { ask } from "@/api/client";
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
