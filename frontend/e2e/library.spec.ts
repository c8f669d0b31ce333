import { ask } from "@/api/client";
import { expectSaved, shipped, step, storedFile, textOf } from "./composing";
import { button, downloaded, expect, expectAccessible, headline, test } from "./fixtures";

test("two windows never overwrite each other, and the history brings back the loser", async ({ app, page }) => {
  const path = "PROMPT.md";
  await app.open(`/pipelines/library/${path}`);
  const editor = page.getByRole("textbox", { name: `The text of ${path}` });
  const saveElsewhere = async (text: string) =>
    ask(
      app.api.PUT("/api/library/file", {
        params: { query: { path } },
        body: { text, base: (await storedFile(app, path)).version },
      }),
    );
  await editor.waitFor();
  await saveElsewhere("Followed.");
  await expect(editor).toHaveText("Followed.");

  await page.route("**/api/library/file?*", async (route) => {
    if (route.request().method() === "PUT" && (await storedFile(app, path)).text === "Followed.")
      await saveElsewhere("Theirs.");
    await route.continue();
  });
  await editor.fill("Mine.");
  await button(page, /^See how theirs/).click();
  await expect(page.getByRole("deletion")).toContainText("Theirs");
  expect((await storedFile(app, path)).text).toBe("Theirs.");
  await button(page, "Keep mine").click();
  await expectSaved(page);

  await button(page, "History").click();
  await expect(page.getByRole("dialog").getByRole("deletion")).toContainText("Theirs");
  await expectAccessible(page);
  await page.getByLabel("Version", { exact: true }).selectOption({ label: "As it comes with Turnout" });
  await button(page, "Restore this version").click();
  await expect.poll(() => storedFile(app, path)).toMatchObject({ text: shipped(path), origin: "shipped" });
});

test("a broken heuristic is a draft that says so, and an export imports beside its original", async ({ app, page }) => {
  await app.open("/pipelines/library/heuristics.yaml");
  await button(page, /^Pay yourself first/).click();
  await page.getByRole("textbox", { name: "It applies when" }).fill("employe");
  await expect(page.getByRole("list", { name: "Faults" })).toContainText('did you mean "employee"?');
  await expectSaved(page);
  expect((await storedFile(app, "heuristics.yaml")).text).toBe(
    shipped("heuristics.yaml").replace("when: employee\n", "when: employe\n"),
  );
  await expectAccessible(page);
  for (const route of ["/", "/experiments", "/experiments/new"]) {
    await page.goto("about:blank");
    await app.open(route);
    await expect(page.getByText("Your latest edit of heuristics.yaml has a fault"), route).toBeVisible();
  }

  await app.open("/pipelines/sequential");
  await expect(page.getByText("Your latest edit of heuristics.yaml has a fault")).toBeVisible();
  await button(page, "More").click();
  const exported = await downloaded(page, page.getByRole("menuitem", { name: "Export as one file" }));
  await app.open("/pipelines");
  await button(page, "Copy sequential").waitFor();
  await expectAccessible(page);
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "s.yaml", mimeType: "text/yaml", buffer: Buffer.from(exported) });
  await step(page, "Quality control").press("Delete");
  await expect(headline(page)).toHaveText("sequential-2 has 3 steps, and may skip none");
  await expectSaved(page);
  expect(await textOf(app, "sequential-2")).toContain(exported.slice(exported.indexOf("\n---\n")));

  await button(page, "More").click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("theirs");
  await page.keyboard.press("Enter");
  await expect(headline(page)).toHaveText("theirs has 3 steps, and may skip none");
  await button(page, "More").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await button(page, "Delete").click();
  await expect(headline(page)).toHaveText("Copy a pipeline, and make it yours");
});
