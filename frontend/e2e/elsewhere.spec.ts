import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { button, expect, expectAccessible, headline, personas, tab, test } from "./fixtures";

async function importFile(page: Page, text: string) {
  const dialog = page.getByRole("dialog");
  await dialog
    .getByLabel(/Choose (a|another) file/)
    .setInputFiles({ name: "results.jsonl", mimeType: "application/json", buffer: Buffer.from(text) });
  await button(dialog, "Import").click();
}

test("her own results are imported, compared, and shown with what she did not report as unknown", async ({
  page,
  app,
}) => {
  const { salaried, freelancer } = personas;
  const results = [
    {
      persona: salaried,
      pipeline: "full",
      result: "Repay, then invest.",
      tokens: 1000,
      routing_decisions: { b: true },
    },
    { persona: salaried, pipeline: "short", result: "Repay.", tokens: 600, routing_decisions: { b: false } },
    { persona: freelancer, pipeline: "full", result: "Set tax aside, then invest.", tokens: 2000 },
    { persona: freelancer, pipeline: "short", result: "<b>Set tax aside.</b>", tokns: 5 },
  ].map((result) => JSON.stringify(result));
  const dialog = page.getByRole("dialog");
  await app.open("/experiments");
  await button(page, "Import").click();
  await importFile(page, `${results[0]}\n{"persona": "Bo", "result": "Save."}`);
  await expect(dialog.getByRole("alert")).toContainText('results.jsonl:2: this result has no "pipeline"');
  await dialog.getByText("For your own results").click();
  await expectAccessible(page);
  await importFile(page, results.join("\n"));
  await expect(dialog.getByRole("status")).toContainText(/Imported 4 results.*Keys that were not read: tokns/s);
  await button(dialog, "Open the comparison").click();

  // Only one persona has tokens under both pipelines.
  await expect(headline(page)).toHaveText("Not enough data to compare short with full");
  await expect(page.getByText(/These results were made elsewhere/)).toBeVisible();
  await expectAccessible(page);

  await app.open("/runs");
  await expect(headline(page)).toHaveText("1 of 4 runs skipped a step. The route of 2 is unknown.");
  await page
    .getByRole("row", { name: /freelance.*short/ })
    .getByRole("link")
    .first()
    .click();
  await expect(headline(page)).toHaveText("This result was made elsewhere, and its route is unknown.");
  await expect(page.getByRole("region", { name: "Route" })).toContainText(/Model calls\s*unknown/);
  await expect(page.getByText("<b>Set tax aside.</b>")).toBeVisible();
  await expectAccessible(page);
});

test("an experiment that an older audit scored is rescored, with no call", async ({ page, app }) => {
  const fixture = readFileSync(join(import.meta.dirname, "../../e2e/testdata/releases/0.1.0.json.gz"));
  const release: { Export: string; Work: Record<string, string> } = JSON.parse(gunzipSync(fixture).toString());
  await app.open("/experiments");
  await button(page, "Import").click();
  await importFile(page, release.Export);
  await expect(page.getByRole("dialog")).toBeHidden();

  await app.open(`/experiments/${release.Work["finished experiment"]}`);
  await expect(page.getByText("Another version of the audit scored 6 runs")).toBeVisible();
  await expectAccessible(page);
  await tab(page, "Methods").click();
  await expect(page.getByText(/The scores are from version 1 of the audit\./)).toBeVisible();
  await button(page, "Rescore").click();
  await expect(page.getByText(/6 runs that version 1 had scored were rescored/)).toBeVisible();
  await expect(button(page, "Rescore")).toBeHidden();
});
