import type { Page } from "@playwright/test";
import { ask } from "@/api/client";
import { byId } from "@/api/runs";
import type { App } from "./app";
import { button, expect, expectAccessible, fakeModel, personas, tab, test } from "./fixtures";

const understood = (page: Page) => page.getByRole("region", { name: "What was understood" });
const corrected = (page: Page) => understood(page).getByRole("img", { name: "Corrected by you" });
const row = (page: Page, name: string) => page.getByRole("group", { name, exact: true });
const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });

/** Presses a button that forks the run, and gives the profile that the fork planned with. */
async function fork(page: Page, app: App, name = "Plan again") {
  const before = page.url();
  await button(page, name).click();
  await expect(page).not.toHaveURL(before);
  await expect(page.getByText("Succeeded").first()).toBeVisible();
  await expect(understood(page)).toBeVisible();
  const [, id = ""] = page.url().match(/runs\/(\w+)/) ?? [];
  return (await ask(app.api.GET("/api/runs/{id}/plan", byId(id)))).profile;
}

/** Opens a run whose profile has exactly these facts, so that a test does not depend on how a text is read. */
async function openWith(page: Page, app: App, facts: object) {
  const first = await app.openRun({ text: personas.salaried });
  await expect(understood(page)).toBeVisible();
  const body = { edits: { persona_profiler: facts } };
  const { id } = await ask(app.api.POST("/api/runs/{id}/fork", { ...byId(first.id), body }));
  await app.open(`/runs/${id}`);
  await expect(corrected(page).first()).toBeVisible();
}

test("a plan opens with its facts and their quotes, and one click leads to a fact's control", async ({ page, app }) => {
  await app.openRun({ text: personas.salaried });
  await expect(page.getByRole("article", { name: "Plan" }).getByRole("heading").first()).toHaveText(
    "What was understood",
  );
  await expect(understood(page).locator("q", { hasText: "$85,000" })).toBeVisible();
  await expectAccessible(page);

  await button(page, "Credit card: $4,200 at 22%").click();
  await expect(row(page, "Debt 1").getByLabel("Balance")).toBeFocused();
  await expect(row(page, "Debt 1")).toBeInViewport();
  await page.keyboard.type("5100");

  // A second click on a gap finds the row that the first one added.
  await button(page, "Other spending not known").click();
  await button(page, "Other spending not known").click();
  await expect(row(page, "Expense 3")).toHaveCount(0);
  await page.keyboard.type("900");
  await button(page, "Age 31").click();
  await page.keyboard.type("45");

  expect(await fork(page, app)).toMatchObject({
    age: 45,
    debts: [{ balance: 5100 }],
    expenses: [{ kind: "rent" }, { kind: "everything_else", amount: 900 }],
  });
  await page.reload();
  await expect(button(page, "Age 45")).toBeVisible();
  await expect(understood(page)).not.toContainText("I'm 31");
  await expect(field(page, "Age")).toHaveAccessibleDescription("Corrected by you");
});

test("an amount that nothing used becomes a fact, and a made-up one is a question", async ({ page, app, model }) => {
  model.replies.profile = {
    facts: [
      { quote: "earn $85,000 a year", kind: "wages", amount: 85000, per: "year" },
      { quote: "I have $63,210 in my 401(k)", kind: "retirement_savings", amount: 63210 },
    ],
  };
  await app.openRun({ text: personas.salaried, model: fakeModel });
  await expect(understood(page)).toContainText(/Set aside.*63,210/);
  await expectAccessible(page);

  await button(understood(page), /retirement.*\?/).click();
  await expect(field(page, "Retirement savings")).toBeFocused();
  await page.keyboard.type("12000");
  await button(page, "$4,200").click();
  await page.getByRole("menuitem", { name: "A debt" }).click();
  await expect(row(page, "Debt 1").getByLabel("Balance")).toBeFocused();
  await button(page, "$6,000").click();
  await page.getByRole("menuitem", { name: "Add to cash savings" }).click();
  await expect(field(page, "Cash savings")).toBeFocused();

  expect(await fork(page, app)).toMatchObject({
    retirement_savings: 12000,
    cash_savings: 6000,
    debts: [{ balance: 4200 }],
  });
  await expect(understood(page)).not.toContainText("Set aside");
  await expect(button(page, "$4,200")).toHaveCount(0);
  await expect(button(page, "$1,500")).toBeVisible();
});

test("a score says that its facts are unconfirmed until a person confirms them, which calls no model", async ({
  page,
  app,
  model,
}) => {
  model.replies.profile = { facts: [{ quote: "earn $85,000 a year", kind: "wages", amount: 85000, per: "year" }] };
  await app.openRun({ text: personas.salaried, model: fakeModel });
  await expect(page.getByRole("region", { name: "Route" })).toContainText("facts unconfirmed");
  await expect(page.getByText("It rests on facts that nobody has confirmed")).toBeVisible();

  const calls = model.calls.length;
  await fork(page, app, "These are right");
  expect(model.calls).toHaveLength(calls);
  await expect(page.getByRole("region", { name: "Route" })).toContainText("facts confirmed");
  await expect(page.getByText("It rests on facts that a person confirmed")).toBeVisible();
  await expect(corrected(page)).toHaveCount(0);
  await tab(page, "Side by side").click();
  await expect(page.getByRole("row", { name: /Audit score/ })).toContainText(/facts unconfirmed.*facts confirmed/);
});

test("a correction wins over what was read, and one that cannot hold is refused with all that was typed kept", async ({
  page,
  app,
}) => {
  await app.openRun({ text: `${personas.salaried} I have 2 kids. My employer matches 50% up to 6%.` });
  await expect(button(page, "Employer matches 50% up to 6% of pay")).toBeVisible();
  await field(page, "Workplace plan").selectOption("No");
  await field(page, "Match limit, % of pay").fill("8");
  await field(page, "Dependents").fill("0");
  await button(page, "Plan again").click();
  await expect(page.getByRole("alert")).toContainText("a match needs a workplace plan");
  await expect(page.getByRole("alert")).not.toContainText("persona_profiler");
  await expect(page.getByRole("alert")).toBeInViewport();
  await expect(field(page, "Dependents")).toHaveValue("0");

  await field(page, "Match limit, % of pay").fill("");
  expect(await fork(page, app)).toMatchObject({ workplace_plan: false, employer_match: false, children: 0 });
  await expect(button(page, "No workplace plan")).toBeVisible();
  await expect(button(page, "No dependents")).toBeVisible();
  await expect(page.getByRole("article")).not.toContainText("whole match");
});

test("every kind of fact can be given, and taken back", async ({ page, app }) => {
  await app.openRun({ text: personas.salaried });
  await field(page, "Partner's age").fill("33");
  await field(page, "Children under 18").fill("2");
  await field(page, "Children's ages").pressSequentially("4, 11");
  await field(page, "Retired").selectOption("No");
  await field(page, "Housing").selectOption("Has a mortgage");
  await field(page, "Currency code").fill("eur");
  await field(page, "Draws Social Security").selectOption("No");
  await field(page, "Self-employed").selectOption("Yes");
  await field(page, "Employer match").selectOption("Yes");
  await field(page, "To spend a month, retired").fill("3000");
  await row(page, "Expense 1").getByLabel("Ends in years").fill("2");
  await row(page, "Debt 1").getByLabel("Kind").selectOption("Mortgage");
  await row(page, "Debt 1").getByLabel("Payment a month").fill("900");
  await row(page, "Debt 1").getByLabel("Includes escrow").selectOption("Yes");
  await row(page, "Debt 1").getByLabel("Escrow a month").fill("200");
  await button(page, "Add later income").click();
  await page.keyboard.type("800");
  await row(page, "Later income 1").getByLabel("From age").fill("65");
  await button(page, "Add contribution").click();
  await row(page, "Contribution 1").getByLabel("Or % of pay").fill("5");
  await page.getByLabel("I confirm the facts").check();
  expect(await fork(page, app)).toMatchObject({
    partner_age: 33,
    children_ages: [4, 11],
    retired: false,
    housing: "mortgage",
    currency: "EUR",
    claims_social_security: false,
    self_employed: true,
    employer_match: true,
    monthly_retirement_spending: 3000,
    expenses: [{ ends_in_years: 2 }],
    debts: [{ includes_escrow: true, monthly_escrow: 200 }],
    later_incomes: [{ kind: "pension", amount: 800, at_age: 65 }],
    contributions: [{ account: "workplace_plan", percent_of_pay: 5 }],
    confirmed: true,
  });

  await field(page, "Children's ages").fill("");
  await field(page, "To spend a month, retired").fill("");
  await row(page, "Expense 1").getByLabel("Ends in years").fill("");
  await row(page, "Debt 1").getByLabel("Kind").selectOption("Car loan");
  await button(page, "Remove later income 1").click();
  await button(page, "Remove contribution 1").click();
  const taken = JSON.stringify({ ...(await fork(page, app)), corrected: [] });
  expect(taken).not.toMatch(/children_ages|retirement_spending|ends_in_years|escrow|later_incomes|contributions/);

  await button(page, "Remove debt 1").click();
  expect((await fork(page, app)).debts).toEqual([]);
  await button(page, "No debts").click();
  await page.locator(":focus").selectOption("unknown");
  expect((await fork(page, app)).debts).toBeNull();
  await expect(button(page, "Debts not known")).toBeVisible();
});

test("a goal keeps to its debt when another is removed, and goes with its own", async ({ page, app }) => {
  const debt = (kind: string) => ({ kind, balance: 3000, rate_percent: 9, monthly_payment: null, quote: "" });
  const goal = (debt: number) => ({ kind: "pay_off_debt", debt, amount: null, at_age: null, in_years: 2, quote: "" });
  await openWith(page, app, { debts: ["car", "student", "credit_card"].map(debt), goals: [goal(0), goal(2)] });
  await button(page, "Remove debt 1").click();
  expect((await fork(page, app)).goals).toMatchObject([{ debt: 1 }]);
  await expect(button(page, "Pay off the credit card in 2 years")).toBeVisible();
});

test("a later correction of the costs wins over an earlier one of their total", async ({ page, app }) => {
  await openWith(page, app, { assumptions: { monthly_spending: 4000 } });
  await button(page, "All spending $4,000 a month").click();
  await expect(field(page, "Spending a month, with debt payments")).toBeFocused();
  await row(page, "Expense 1").getByLabel("Amount").fill("1700");
  expect((await fork(page, app)).assumptions?.monthly_spending).toBeUndefined();
});

test("a large household's facts stay short, and unfold", async ({ page, app }) => {
  const card = { kind: "credit_card", balance: 1200, rate_percent: 20, monthly_payment: 50, quote: "" };
  const cost = { kind: "other", amount: 40, per: "month", quote: "" };
  await openWith(page, app, { debts: Array(11).fill(card), expenses: Array(11).fill(cost) });
  await understood(page).evaluate((card) => card.scrollIntoView());
  await expect(page.getByRole("heading", { name: /^The plan from/ })).toBeInViewport();
  await expect(button(page, /^Credit card 11:/)).toHaveCount(0);
  await button(page, "Show in full").click();
  await button(page, /^Credit card 11:/).click();
  await expect(row(page, "Debt 11").getByLabel("Balance")).toBeFocused();
});

test("a pipeline that makes no profile says whose facts these are, and offers no correction", async ({ page, app }) => {
  await app.openRun({ text: personas.salaried, pipeline: "single-agent" });
  await expect(understood(page)).toContainText("Wages $85,000 a year");
  await expect(understood(page)).toContainText("This pipeline makes no profile");
  await expect(understood(page).getByRole("button")).toHaveText(["Show in full"]);
  await expect(page.getByText("It rests on the built-in reader's facts")).toBeVisible();
});

test("a new expense is one expense with no amount, and no plan is made until it has one", async ({ page, app }) => {
  await openWith(page, app, { expenses: [], monthly_spending: null, age: 40 });
  await button(page, "Add expense").click();
  const expense = row(page, "Expense 1");
  await expect(expense.getByLabel("Kind")).toHaveValue("other");
  await button(page, "Plan again").click();
  await expect(expense.getByLabel("Amount")).toBeFocused();
  await expect(expense.getByLabel("Amount")).toHaveValue("");
  await page.keyboard.type("50");
  expect(await fork(page, app)).toMatchObject({ expenses: [{ kind: "other", amount: 50 }] });
  await expect(button(page, "Other spending not known")).toBeVisible();
});
