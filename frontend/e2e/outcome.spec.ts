import { expect, expectAccessible, fakeModel, personas, test } from "./fixtures";
import { compare } from "./studying";

const line = (category: string, kind: string, monthly_amount: number) => ({
  category,
  kind,
  monthly_amount,
  share: monthly_amount / 5400,
  debt: null,
  goal: null,
});

test("a run's page says what its plan is worth, and where the difference comes from", async ({ page, app, model }) => {
  model.replies.plan = {
    summary: "Enjoy it, and let the card wait.",
    monthly_take_home: 5400,
    budget: [line("Living", "needs", 4300), line("Card", "debt", 120), line("Brokerage", "investing", 980)],
  };
  await app.openRun({ text: personas.salaried, model: fakeModel, pipeline: "single-agent" });

  await expect(page.getByText(/leaves the household \$[\d,]+ worse off than the built-in planner's/)).toBeVisible();
  const parts = page.getByRole("table", { name: "Where the difference comes from" });
  await expect(parts.getByRole("row", { name: /^Interest/ })).toContainText("−$");
  await expect(parts.getByRole("row", { name: /^Late goals/ })).toContainText("−$");
  await expectAccessible(page);
});

test("a baseline that is a pipeline's result shows on its run's page and on a persona's", async ({ page, app }) => {
  const id = await compare(app);
  await app.open(`/experiments/${id}/${id}-1/${id}-2`);
  await expect(page.getByRole("heading", { name: "Actions", exact: true })).toHaveCount(2);
  await page.getByRole("link", { name: "Open the rules-only run" }).click();
  await expect(page.getByRole("heading", { name: "Where each month's money goes" })).toBeVisible();

  await app.open(`/experiments/${id}`);
  const chart = page.getByRole("img", { name: "Chart: Differences from sequential" });
  await expect(chart).toBeVisible();
  await expectAccessible(page);
  await page.setViewportSize({ width: 400, height: 700 });
  expect((await chart.boundingBox())?.width).toBeGreaterThan(550);
});

test("with no pay, the outcome is unknown and not zero", async ({ page, app }) => {
  await app.openRun({ text: personas.withoutNumbers });
  await expect(page.getByText("The outcome is unknown. The household's pay is not known.")).toBeVisible();
});
