import { readFileSync } from "node:fs";
import { ask } from "@/api/client";
import { button, downloaded, expect, expectAccessible, headline, tab, test } from "./fixtures";

const example = (name: string) => readFileSync(new URL(`../../examples/tickets/${name}`, import.meta.url), "utf8");

/** The example's tickets as a helpdesk might export them, with other headers and a column of personal data. */
const helpdesk = example("tickets.csv")
  .replaceAll(/\r?\n/g, ",Zelda Quill\n")
  .replace(/^.*/, "id,Ticket,Gold Topic,Customer");

const file = { name: "helpdesk.csv", mimeType: "text/csv", buffer: Buffer.from(helpdesk) };

test("support tickets are compared on a label, and other labels stay out of the export", async ({ app, page }) => {
  for (const name of ["always-check", "check-if-unsure"]) {
    await ask(app.api.POST("/api/pipelines", { body: { name, text: example(`${name}.yaml`) } }));
  }
  await app.open("/experiments/new?pipelines=always-check,check-if-unsure");
  await button(page, "Import personas").click();
  await page.getByLabel("Choose a file").setInputFiles(file);
  await expect(page.getByLabel("What Ticket becomes")).toHaveValue("text");
  await expect(page.getByRole("list", { name: "Columns" })).toContainText("run.labels.gold_topic: text, known for 40");
  await button(page, "Import 40 personas").click();
  await expect(page.getByText("80 runs of 40 personas")).toBeVisible();

  await button(page, "Add a measure").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("right");
  await dialog.getByLabel("Expression", { exact: true }).fill("result.topic == run.labels.gold_topc");
  await button(dialog, "Add").click();
  await expect(dialog.getByRole("alert")).toContainText('did you mean "gold_topic"?');
  await dialog.getByLabel("Expression", { exact: true }).fill("result.topic == run.labels.gold_topic");
  await button(dialog, "Add").click();
  await expect(page.getByLabel("Quality is")).toHaveValue("right");
  await page.getByLabel("Margin").fill("0.1");
  await expectAccessible(page);
  await button(page, "Start").click();

  await expect(headline(page)).toContainText("with a lower score on right");
  await expect(page.getByText(/fell by less than the margin of 0.1 \(10 points\)/)).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/audit|\bplans?\b|planner/i);
  await button(page, "Export").click();
  const shared = await downloaded(page, page.getByRole("menuitem", { name: /^CSV/ }));
  expect(shared).toContain("label_gold_topic");
  expect(shared).not.toContain("Zelda");
  await button(page, "Export").click();
  await page.getByRole("menuitemcheckbox", { name: /^With every label/ }).click();
  expect(await downloaded(page, page.getByRole("menuitem", { name: /^CSV/ }))).toContain("Zelda");

  await tab(page, "Your measures").click();
  await button(page, "Add a measure").click();
  await dialog.getByLabel("Name").fill("letters");
  await dialog.getByLabel("Expression", { exact: true }).fill("len(result.topic)");
  await dialog.getByLabel(/^Make the headline/).check();
  await button(dialog, "Add").click();
  await expect(headline(page)).toContainText("score on letters");
  await button(page, "Give a range").click();
  await dialog.getByLabel("Least value").fill("0");
  await dialog.getByLabel("Greatest value").fill("10");
  await button(dialog, "Save").click();
  await expect(button(page, "0 to 10")).toBeEnabled();
  await tab(page, "Answer").click();
  await expect(page.getByText(/margin of 0.5.*chosen after the experiment began/)).toBeVisible();
});

test("editing a persona keeps its labels, with their types", async ({ app, page }) => {
  const labels = { zip: "02139", stars: 4, urgent: false, note: "Two\nlines" };
  await ask(app.api.POST("/api/personas", { body: { set: "desk", id: "t1", text: "My parcel is late.", labels } }));
  await app.open("/personas?set=desk");
  await page.getByRole("button", { name: /My parcel is late/ }).click();
  await page.getByLabel("Value of stars").fill("5");
  await button(page, "Add a label").click();
  await page.getByLabel("Label's name").last().fill("Gold Topic");
  await page.getByLabel("Value of Gold Topic").fill("delivery");
  await expectAccessible(page);
  await button(page, "Save").click();
  await expect(page.getByText(/gold_topic: delivery/)).toBeVisible();
  const { personas } = await ask(app.api.GET("/api/personas", { params: { query: { set: "desk" } } }));
  expect(personas[0]?.labels).toEqual({ ...labels, stars: 5, gold_topic: "delivery" });
});
