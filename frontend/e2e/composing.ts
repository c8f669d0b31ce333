import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { ask } from "@/api/client";
import type { App } from "./app";
import { expect } from "./fixtures";

export const storedFile = (app: App, path: string) =>
  ask(app.api.GET("/api/library/file", { params: { query: { path } } }));

export const textOf = async (app: App, pipeline: string) => (await storedFile(app, `pipelines/${pipeline}.yaml`)).text;

export async function openNew(app: App, name: string, text: string) {
  await ask(app.api.POST("/api/pipelines", { body: { name, text } }));
  await app.open(`/pipelines/${name}`);
}

export const step = (page: Page, name: string) =>
  page.locator("[data-step]").filter({ hasText: new RegExp(`^${name} `) });

export const expectSaved = (page: Page) => expect(page.getByText("Saved", { exact: true })).toBeVisible();

/** Presses Tab, or Shift+Tab, until something has the focus. */
export async function tabTo(target: Locator, key = "Tab") {
  await target.waitFor();
  for (let presses = 0; presses < 120; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await target.page().keyboard.press(key);
  }
  throw new Error(`${key} never reaches ${target}`);
}

export async function pressByKeys(target: Locator, key = "Tab") {
  await tabTo(target, key);
  await target.page().keyboard.press("Enter");
}

export const shipped = (name: string) => readFileSync(new URL(`../../prompts/${name}`, import.meta.url), "utf8");
