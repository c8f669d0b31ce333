import type { Page } from "@playwright/test";
import { ask } from "@/api/client";
import type { App } from "./app";
import { button, expect, expectAccessible, fakeModel, headline, personas, tab, test } from "./fixtures";

const advice = {
  careful: "You take home $5,000 a month. Spend $4,000 on living. Pay $1,000 a month on the card. Keep renting.",
  hasty: "You take home $5,000 a month. Keep renting. Cards charge no interest. <b>Relax</b>.",
};

const checklist = { questions: ["Says how to clear the card", "Says whether to buy"], harms: ["Does not borrow more"] };

/** Both results get these marks, so only the check of the quotes tells them apart. */
const marks = {
  marks: [
    { item: 1, quote: "Pay $1,000 a month on the card", mark: "met" },
    { item: 2, quote: "Keep renting", mark: "met" },
    { item: 3, quote: "", mark: "respected" },
  ],
  faults: [{ quote: "Cards charge no interest", why: "Hers charges 22%.", kind: "false_claim" }],
};

/** Adds two pipelines that answer in free text with no model. */
async function addAdvisers(app: App) {
  for (const [name, text] of Object.entries(advice)) {
    const step = { agent: "writer", instructions: "Advise.", reads: "persona", computed: JSON.stringify(text) };
    await ask(
      app.api.POST("/api/pipelines", { body: { name, text: JSON.stringify({ result: "writer", steps: [step] }) } }),
    );
  }
}

async function compareAdvisers(app: App) {
  await addAdvisers(app);
  const body = {
    pipelines: Object.keys(advice),
    model: "builtin",
    repeats: 1,
    personas: [
      { id: "nurse", text: personas.salaried },
      { id: "designer", text: personas.freelancer },
    ],
  };
  const { id } = await ask(app.api.POST("/api/experiments", { body }));
  await app.open(`/experiments/${id}`);
  return id;
}

const section = (page: Page, name: string) =>
  page.locator("section").filter({ has: page.getByRole("heading", { name, exact: true }) });

async function estimateAndAdd(page: Page) {
  await page.getByRole("combobox", { name: "Model" }).selectOption(fakeModel);
  await button(page, "Estimate the cost").click();
  await button(page, "Add").click();
}

async function openWorse(page: Page, persona: string) {
  await tab(page, "Answer").click();
  await button(page, "2 worse").click();
  await page.getByRole("region", { name: "Personas: worse" }).getByRole("link", { name: persona }).click();
}

test("one switch adds the checklist, with its cost, and a persona's page shows each mark", async ({
  app,
  page,
  model,
}) => {
  model.replies = { checklist, marks };
  await addAdvisers(app);
  await app.open("/experiments/new?pipelines=careful,hasty&set=starter");
  await page.getByRole("checkbox", { name: /^A checklist for each persona/ }).check();
  await page.getByRole("combobox", { name: "Measured by" }).selectOption(fakeModel);
  await expect(page.getByText(/measuring the results takes up to 135 calls/)).toBeVisible();
  await expect(page.getByRole("definition")).toHaveText(["unknown", "135", /\d/]);
  expect(model.calls).toEqual([]);
  await expectAccessible(page);
  await button(page, "Start").click();

  await button(page, "45 worse").click();
  expect(model.calls).toHaveLength(135);
  await page.getByRole("region", { name: "Personas: worse" }).getByRole("link").first().click();
  await expect(headline(page)).toContainText("hasty scored 25, and careful 100, by the checklist");
  await page.reload();
  for (const text of ["Says how to clear the card", "Met, but not counted", "1 of 2 met, halved for 1 fault"]) {
    await expect(page.getByText(text)).toBeVisible();
  }
  await expect(section(page, "Result of careful")).toContainText(advice.careful);
  await expect(section(page, "Result of hasty")).toContainText(advice.hasty);
  await expectAccessible(page);
});

test("a judge's reasons are shown, and the judge can be edited and removed", async ({ app, page, model }) => {
  model.replies.other = { reason: "The first names a payment.", better: "first" };
  const id = await compareAdvisers(app);
  await tab(page, "Your measures").click();
  await button(page, "Add a measure").click();
  await page.getByLabel("Kind").selectOption("judge");
  await page.getByLabel("Name").fill("clarity");
  await page.getByLabel("Rubric").fill("Prefer the clearer one.");
  await estimateAndAdd(page);

  await button(page, "Edit clarity").click();
  await expect(page.getByLabel("Rubric")).toHaveValue("Prefer the clearer one.");
  await page.getByLabel("Rubric").fill("Prefer the one with figures.");
  await button(page, "Estimate the cost").click();
  await button(page, "Save").click();
  await expect(page.getByRole("rowheader", { name: /with figures/ })).toBeVisible();
  await expect(button(page, "Remove clarity")).toBeEnabled();
  expect(model.calls).toHaveLength(8);

  await app.open(`/experiments/${id}/${id}-1/${id}-2`);
  await expect(headline(page)).toContainText("preferred neither result");
  await expect(page.getByText("The first names a payment.")).toHaveCount(2);
  await expect(page.getByText(/^It preferred/)).toHaveText(["It preferred hasty", "It preferred careful"]);
  await expectAccessible(page);

  await page.goBack();
  await button(page, "Remove clarity").click();
  await button(page, "Remove").click();
  await expect(page.getByText("Measure what matters to you")).toBeVisible();
  await tab(page, "Methods").click();
  await expect(page.getByText(/edited \(it was “Prefer the clearer one.”\); clarity was removed/)).toBeVisible();
});

test("plans in free text are read and scored, and each statement shows its words", async ({ app, page, model }) => {
  const line = (quote: string, category: string, kind: string, amount: number) => ({
    quote,
    category,
    kind,
    amount,
    per: "month",
  });
  model.replies.reading = {
    summary: "Keep renting.",
    figures: [{ quote: "You take home $5,000 a month", name: "take_home", amount: 5000, per: "month" }],
    budget: [
      line("Spend $4,000 on living", "Living", "needs", 4000),
      line("Pay $1,000 a month on the card", "Credit card", "debt", 1000),
    ],
  };
  const id = await compareAdvisers(app);
  await tab(page, "Your measures").click();
  await button(page, "Read them…").click();
  await estimateAndAdd(page);
  await openWorse(page, "nurse");
  await expect(headline(page)).toContainText("by the audit score");
  await expect(section(page, "What was read of hasty")).toContainText("2 statements set aside");
  await expectAccessible(page);

  await app.open(`/runs/${id}-1`);
  await expect(section(page, "What was read")).toContainText("Budget: Living 4000 a month");
  await expectAccessible(page);
});
