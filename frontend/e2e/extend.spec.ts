import { ask } from "@/api/client";
import { button, expect, expectAccessible, fakeModel, headline, personas, tab, test } from "./fixtures";

const two = [{ text: personas.salaried }, { text: personas.freelancer }];
const pipelines = ["sequential", "hierarchical"];

test("Add the control extends the experiment, on its own personas and model", async ({ app, page, model }) => {
  const { id } = await ask(
    app.api.POST("/api/experiments", { body: { pipelines, personas: two, repeats: 1, model: fakeModel } }),
  );
  await app.open(`/experiments/${id}?tab=rules`);
  await expect(button(page, "Extend")).toBeVisible();
  const profiles = () => model.calls.filter((kind) => kind === "profile").length;
  expect(profiles()).toBe(2);

  await button(page, "Add the control").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("combobox", { name: "New pipeline" })).toHaveValue("always-skip");
  await expect(dialog.getByRole("combobox", { name: "Model" })).toHaveValue(fakeModel);
  await expect(dialog).toContainText("2 runs of 2 personas");
  await expectAccessible(page);
  await button(dialog, "Extend").click();

  await expect(page.getByText("sequential vs hierarchical vs always-skip")).toBeVisible();
  await expect(button(page, "Extend")).toBeVisible();
  await expect(button(page, "Add the control")).toHaveCount(0);
  expect(profiles()).toBe(2);
  await tab(page, "Methods").click();
  await expect(page.getByText(/it was extended by the pipeline always-skip/)).toBeVisible();
});

test("Extend adds imported personas and repeats, and offers nothing that is there already", async ({ app, page }) => {
  const { id } = await ask(app.api.POST("/api/experiments", { body: { pipelines, personas: two, repeats: 1 } }));
  await app.open(`/experiments/${id}`);
  await button(page, "Extend").click();
  const dialog = page.getByRole("dialog", { name: "Extend this experiment" });
  await expect(dialog).toContainText("Nothing is new yet");
  await expect(button(dialog, "Extend")).toBeDisabled();

  await button(dialog, "Import personas").click();
  const csv = `text\n"${personas.salaried}"\n"${personas.withoutNumbers}"`;
  await page
    .getByLabel("Choose a file")
    .setInputFiles({ name: "more.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
  await button(page, "Import 2 personas").click();
  await expect(dialog).toContainText("2 runs of 1 persona");
  await dialog.getByLabel("Repeats in all").fill("2");
  await expect(dialog).toContainText("8 runs of 3 personas");
  await button(dialog, "Extend").click();
  await expect(page.getByText(/3 personas · 2 repeats · extended/)).toBeVisible();

  await button(page, "Extend").click();
  await dialog.getByLabel("Add the personas of").selectOption("more");
  await expect(dialog).toContainText("Nothing is new yet");
});

test("a new experiment offers flex with its price, and a cascade takes two models", async ({ app, page }) => {
  const [cheap, dear] = ["openai/gpt-6-luna", "openai/gpt-6-sol"];
  const arms = encodeURIComponent(`always-skip@${dear},cascade@${cheap}+${dear}`);
  await app.open(`/experiments/new?pipelines=${arms}`);
  await expect(page.getByRole("combobox", { name: "Cheap model" })).toHaveValue(cheap);
  await expect(page.getByRole("combobox", { name: "Dear model" })).toHaveValue(dear);
  await page.getByRole("checkbox", { name: /use the flex tier \$[\d.]+ in place of \$[\d.]+/ }).check();
  await expectAccessible(page);
  await button(page, "Start").click();
  await expect(headline(page)).toContainText("cascade");
  const [started] = (await ask(app.api.GET("/api/experiments"))) ?? [];
  expect([started?.tier, started?.quality, started?.arms[1]?.model]).toEqual([
    "flex",
    "outcome_score",
    `${cheap}+${dear}`,
  ]);
});
