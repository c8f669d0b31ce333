import { button, expect, expectAccessible, fakeModel, personas, test } from "./fixtures";

test("a backup is restored from Settings, and the restore is undone from its copy", async ({ page, app }) => {
  await app.startRun({ text: personas.salaried });
  await app.open("/settings");
  const [backup] = await Promise.all([page.waitForEvent("download"), button(page, "Back up").click()]);
  await app.startRun({ text: personas.freelancer });
  await expect(page.getByText("2 runs, 0 experiments and 0 studies")).toBeVisible();
  await expect.poll(async () => (await app.api.GET("/api/runs")).data?.[0]?.status).toBe("succeeded");

  const dialog = page.getByRole("dialog");
  const file = page.locator("input[type=file]");
  await file.setInputFiles({ name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("not a backup") });
  await button(dialog, "Restore").click();
  await expect(dialog.getByRole("alert")).toContainText("nothing was changed");
  await page.keyboard.press("Escape");

  await file.setInputFiles(await backup.path());
  await button(dialog, "Restore").click();
  await expect(page.getByText("1 run, 0 experiments")).toBeVisible();
  await expect(dialog).toBeHidden();
  await expectAccessible(page);

  await button(page, /^Restore .*before-restore/).click();
  await button(dialog, "Restore").click();
  await expect(page.getByText("2 runs, 0 experiments")).toBeVisible();
  const deletes = button(page, /^Delete .*before-restore/);
  await expect(deletes).toHaveCount(2);
  await deletes.first().click();
  await button(dialog, "Delete").click();
  await expect(deletes).toHaveCount(1);
});

test("work that a crash interrupted is offered on any screen, and resumes only when asked", async ({
  page,
  app,
  model,
}) => {
  const release = model.hold("plan");
  const { id } = await app.openRun({ text: personas.salaried, model: fakeModel });
  await expect(page.getByText("Goal optimizer is at work…")).toBeVisible();
  await app.kill();
  release();
  await app.start();
  await app.open("/");
  const offer = page.getByText("Turnout closed before 1 run had finished.");
  await expect(offer).toBeVisible();
  await expectAccessible(page);
  await button(page, "Not now").click();
  await page.reload();
  await expect(page.getByLabel("Persona")).toBeVisible();
  await expect(offer).toBeHidden();
  const status = async () => (await app.api.GET("/api/runs/{id}", { params: { path: { id } } })).data?.status;
  expect(await status()).toBe("interrupted");

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await button(page, "Resume all").click();
  await expect.poll(status).toBe("succeeded");
  await expect(offer).toBeHidden();
});
