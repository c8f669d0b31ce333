import { readFile } from "node:fs/promises";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { App } from "./app";
import { FakeModel } from "./fakeModel";

export { expect };

/** The fake server's model. It stands in for both OpenAI and Ollama, so no test reaches either. */
export const fakeModel = `openai/${FakeModel.id}`;

export const personas = {
  salaried:
    "I'm 31 and earn $85,000 a year as a nurse. I have $6,000 in savings, and owe $4,200 on a credit card at 22%. " +
    "Rent is $1,500 a month. I want to buy a $300,000 home in 5 years.",
  freelancer:
    "I'm 34, a freelance designer, and earn $92,000 a year. I have $9,000 in savings. " +
    "I owe $6,400 on a credit card at 23%. Rent is $1,750 a month.",
  withoutNumbers: "I have a salaried job and would like to buy a house one day.",
};

/** Each test gets its own program, data folder and fake model, and fails on any error in the page. */
export const test = base.extend<{ model: FakeModel; env: Record<string, string>; app: App }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  model: async ({}, use) => {
    const model = new FakeModel();
    await model.start();
    await use(model);
    model.stop();
  },
  env: ({ model }, use) => use({ OPENAI_BASE_URL: model.url, OLLAMA_HOST: model.url }),
  app: async ({ page, env }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    const app = new App(page, env);
    await app.start();
    await use(app);
    await app.remove();
    expect(faults).toEqual([]);
  },
});

export const headline = (page: Page) => page.getByRole("heading", { level: 1 });

export const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true });

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });

/** Clicks an element, and returns the text of the file that this downloads. */
export async function downloaded(page: Page, pressed: Locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), pressed.click()]);
  return readFile(await download.path(), "utf8");
}

/** Expects no axe violation in either colour scheme, and no sideways scrolling even in a narrow window. */
export async function expectAccessible(page: Page) {
  const axe = () => new AxeBuilder({ page }).setLegacyMode();
  // Only colours differ between the schemes.
  for (const [colorScheme, checks] of [
    ["dark", axe().withRules("color-contrast")],
    ["light", axe()],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await checks.analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme}, ${id}: ${html}`))).toEqual(
      [],
    );
  }
  for (const width of [400, 1024]) {
    await page.setViewportSize({ width, height: 700 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
}
