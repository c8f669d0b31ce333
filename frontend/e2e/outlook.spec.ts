import type { Page } from "@playwright/test";
import { expect, expectAccessible, fakeModel, test } from "./fixtures";

const section = (page: Page, title: string) =>
  page
    .getByRole("article")
    .locator("section")
    .filter({ has: page.getByRole("heading", { name: title, exact: true }) })
    .first();

test("a model's claims give way to the projection, which says so once", async ({ page, app, model }) => {
  const line = (category: string, kind: string, monthly_amount: number, link: object = {}) => ({
    ...{ category, kind, monthly_amount, share: monthly_amount / 4000, debt: null, goal: null },
    ...link,
  });
  model.replies.plan = {
    monthly_take_home: 4000,
    budget: [
      line("Living", "needs", 3600),
      line("Student loan", "debt", 300, { debt: 0 }),
      line("Car fund", "goal", 100, { goal: 0 }),
    ],
    debts: [{ debt: 0, name: "Student loan", pay_now: null, monthly_payment: 300, payoff_date: "2099-05" }],
    goals: [{ goal: 0, name: "New car", target: 20000, date: "2099-06", reachable: true, remedy: null }],
  };
  const text =
    "I'm 31 and take home $4,000 a month. I spend $3,900 a month. I have $400,000 in my 401(k). " +
    "I owe $12,000 on a student loan at 4%. I want to buy a $20,000 car in 2 years.";
  await app.openRun({ text, model: fakeModel, pipeline: "single-agent" });

  const goals = section(page, "Goals");
  await expect(goals).toContainText("Unlikely");
  await expect(goals).not.toContainText(/Within reach|Retirement/);
  await expect(section(page, "Debts").getByText("The plan says May 2099")).toHaveCount(1);
  await expect(page.getByRole("list", { name: "Milestones" })).not.toContainText("2099");
  const [, paidBy] = /all is paid by (\w+ \d+)/.exec(await section(page, "Debts").innerText()) ?? [];
  await expect(page.getByText(`Paid by ${paidBy}`, { exact: true })).toBeVisible();
  await expectAccessible(page);
});
