import type { Page } from "@playwright/test";
import { ask } from "@/api/client";
import { ofStudy } from "@/api/studies";
import type { App } from "./app";
import { FakeModel } from "./fakeModel";
import { button, expect, expectAccessible, headline, personas, tab, test } from "./fixtures";
import { agree, answer, compare, createStudy, households, opening, turnout } from "./studying";

async function open(app: App, id: string) {
  await ask(app.api.PUT("/api/studies/{id}/listener", { ...ofStudy(id), body: {} }));
  return (await ask(app.api.GET("/api/studies/{id}", ofStudy(id)))).url as string;
}

/** Follows a person's link from Prolific on a phone that has stored nothing. */
async function onNewPhone(researcher: Page, url: string, person: string) {
  const phone = await researcher
    .context()
    .browser()
    ?.newPage({ viewport: { width: 360, height: 740 } });
  if (!phone) throw new Error("the test has no browser");
  researcher.once("close", () => void phone.close());
  await phone.goto(`${url}?PROLIFIC_PID=${person}&STUDY_ID=s1&SESSION_ID=of-${person}`);
  return phone;
}

test("a replacement takes part, a latecomer is told before consent, and a larger quota lets him in", async ({
  page,
  app,
}) => {
  test.slow();
  const { id, design } = await createStudy(app);
  await turnout(app, "study", "edit", id, '{"quota": 1}', "--json");
  const url = await open(app, id);
  const returning = await onNewPhone(page, url, "returning");
  await agree(returning);
  await expect(headline(returning)).toHaveText("What you will do");
  const replacement = await onNewPhone(page, url, "replacement");
  await agree(replacement);
  await answer(replacement, ...opening, ...households);
  await expect(replacement.getByText(design.prolific.done)).toBeVisible();
  await expect((await onNewPhone(page, url, "replacement")).getByText(design.prolific.done)).toBeVisible();

  const late = await onNewPhone(page, url, "late");
  await expect(headline(late)).toHaveText("This study is full");
  await expect(late.getByText("return your submission")).toBeVisible();
  await app.open(`/studies/${id}?tab=design`);
  await page.getByRole("spinbutton", { name: "Participants" }).fill("2");
  await button(page, "Save").click();
  await expect(page.getByText("Saved.", { exact: true })).toBeVisible();
  await late.reload();
  await button(late, "I do not agree").click();
  await expect(late.getByText(design.prolific.no_consent)).toBeVisible();
  await expect((await onNewPhone(page, url, "late")).getByText(design.prolific.no_consent)).toBeVisible();
});

test("a corrected consent takes over the address, and whoever has begun finishes", async ({ page, app }) => {
  test.slow();
  const { id, design } = await createStudy(app);
  const url = await open(app, id);
  const hers = await onNewPhone(page, url, "early");
  await agree(hers);
  await answer(hers, ...opening);

  await app.open(`/studies/${id}?tab=design`);
  await page.getByRole("textbox", { name: "Consent", exact: true }).fill("These are the corrected terms.");
  await button(page, "Save as a new version").click();
  await expect(page).not.toHaveURL(new RegExp(id));
  await tab(page, "Collect").click();
  await expect(page.getByText("Another version is open at")).toBeVisible();
  await button(page, "Open the study").scrollIntoViewIfNeeded();
  await button(page, "Open the study").click();
  await expect(page.getByLabel("Participants' address")).toHaveValue(url);

  await answer(hers, ...households);
  await expect(hers.getByText(design.prolific.done)).toBeVisible();
  await expect((await onNewPhone(page, url, "later")).getByText("the corrected terms")).toBeVisible();
  await tab(page, "Withdrawals").click();
  await page.getByLabel("Pseudonym or Prolific id").fill("early");
  await button(page, "Withdraw").click();
  await button(page, "Withdraw and erase").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await hers.reload();
  await expect(headline(hers)).toHaveText("You have withdrawn");
});

test("a bad key stops admission, and the researcher reads why and resumes it", async ({ page, app, model }) => {
  test.slow();
  const experiment = await compare(app, `rules-only.yaml@ollama/${FakeModel.id}`);
  const { id } = await ask(app.api.POST("/api/studies", { body: { experiment, kind: "own" } }));
  const url = await open(app, id);
  await app.open(`/studies/${id}`);
  model.key = "a-key-that-it-lacks";
  const first = await onNewPhone(page, url, "first");
  await agree(first);
  await answer(first, ...opening);
  await first.getByLabel("Describe your finances").fill(personas.salaried);
  await button(first, "Continue").click();
  await expect(first.getByText("We could not make a plan")).toBeVisible();

  const second = await onNewPhone(page, url, "second");
  await expect(headline(second)).toHaveText("This study is not open");
  await expect(page.getByText(/plans cannot be made.*HTTP 401/)).toBeVisible();
  await expectAccessible(page);
  model.key = undefined;
  await button(page, "Resume admission").click();
  await expect(page.getByText("Nobody new is admitted")).toBeHidden();
  await second.reload();
  await expect(headline(second)).toHaveText("Before you begin");
});
