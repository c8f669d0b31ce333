import type { Page } from "@playwright/test";
import { ask } from "@/api/client";
import { byId } from "@/api/runs";
import { expect, fakeModel, headline, personas, test } from "./fixtures";

/** The narrowest phone, the narrowest window, and the width at which the navigation moves to the side. */
const widths = [360, 720, 768];

const link = `https://example.org/${"budget".repeat(30)}`;

/** Returns the first elements that stick out to the right of the window, if the page scrolls sideways. */
const stickingOut = (page: Page) =>
  page.evaluate(() => {
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth <= clientWidth) return [];
    const wide = [...document.querySelectorAll("main *")].filter(
      (one) => one.getBoundingClientRect().right > clientWidth,
    );
    return [`${scrollWidth} wide`, ...wide.slice(0, 3).map((one) => one.outerHTML.slice(0, 150))];
  });

async function expectEveryTabToFit(page: Page) {
  for (const tab of await page.getByRole("tablist").first().getByRole("tab").all()) {
    await tab.click();
    await expect(page.getByRole("status").filter({ hasText: "Loading" })).toHaveCount(0);
    for (const folded of (
      await page.getByRole("main").locator("button[aria-expanded=false]:not([aria-haspopup])").elementHandles()
    ).slice(0, 12))
      await folded.dispatchEvent("click");
    for (const width of widths) {
      await page.setViewportSize({ width, height: 700 });
      await expect.soft
        .poll(() => stickingOut(page), { message: `${await tab.textContent()} at ${width}`, timeout: 1000 })
        .toEqual([]);
    }
  }
}

for (const pipeline of ["lean", "adversarial", "flat", "peer-review", "two-layer"]) {
  test(`a run of ${pipeline} fits a narrow window, on every tab`, async ({ page, app }) => {
    const { id } = await app.startRun({ text: `${personas.freelancer} ${link}`, pipeline: "sequential" });
    const status = async (of: string) => (await ask(app.api.GET("/api/runs/{id}", byId(of)))).status;
    await expect.poll(() => status(id)).toBe("succeeded");
    const { text } = await ask(
      app.api.GET("/api/library/file", { params: { query: { path: `pipelines/${pipeline}.yaml` } } }),
    );
    const name = `${pipeline}_with_a_long_name_of_its_own`.replace("-", "_");
    await ask(
      app.api.POST("/api/pipelines/import", { body: { name, text: text.replace(/^name: .*/m, `name: ${name}`) } }),
    );
    const fork = await ask(app.api.POST("/api/runs/{id}/fork", { ...byId(id), body: { pipeline: name } }));
    await expect.poll(() => status(fork.id)).not.toBe("running");
    await app.open(`/runs/${fork.id}`);
    await expect(headline(page)).toBeVisible();
    await expectEveryTabToFit(page);
  });
}

test("a model's long words, and an error's, fit a narrow window", async ({ page, app, model }) => {
  model.replies.plan = { summary: link };
  model.replies.review = link;
  await app.openRun({ text: personas.salaried, model: fakeModel });
  await expect(headline(page)).not.toContainText("…");
  await expectEveryTabToFit(page);
});
