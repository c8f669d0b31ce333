import { ask } from "@/api/client";
import { button, downloaded, expect, expectAccessible, headline, personas, test } from "./fixtures";

const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("a file is previewed, mended, imported, edited, and exported with its text as text", async ({ page, app }) => {
  await app.open("/personas");
  await expect(headline(page)).toHaveText("“starter” has 45 personas, all with labels.");
  await button(page, "Import personas").click();
  const dialog = page.getByRole("dialog");
  const rows = 'id;text;age\nann;"=1+1 <b>is</b> my budget. I am 31.";31\nbob;I drive for a living.;';

  await dialog.getByLabel("Choose a file").setInputFiles(file("pilot.csv", `${rows}old`));
  await expect(dialog.getByRole("alert")).toContainText('pilot.csv:3: column "age"');
  await expect(dialog.getByRole("list", { name: "First personas" }).getByRole("listitem")).toHaveText([
    /=1\+1 <b>is<\/b>.*ann · age 31/,
  ]);
  await expect(button(dialog, "Import")).toBeDisabled();

  await dialog.getByLabel("Choose another file").setInputFiles(file("pilot.csv", rows));
  await expect(dialog.getByRole("status")).toContainText("Known facts: age (1).");
  await expectAccessible(page);
  await button(dialog, "Import 2 personas").click();
  await expect(headline(page)).toHaveText("“pilot” has 2 personas, 1 with labels.");

  await button(page, /I drive/).click();
  await dialog.getByLabel("Age", { exact: true }).fill("200");
  await button(dialog, "Save").click();
  await expect(dialog.getByRole("alert")).toContainText("is no age");
  await dialog.getByLabel("Age", { exact: true }).fill("");
  await dialog.getByLabel("Total debt").fill("0");
  await dialog.getByLabel("Gig worker").selectOption("Yes");
  await expectAccessible(page);
  await button(dialog, "Save").click();
  await expect(page.getByText("bob · $0 of debt · gig worker")).toBeVisible();

  await button(page, "Actions for this set").click();
  const saved = await downloaded(page, page.getByRole("menuitem", { name: "Export as CSV" }));
  expect(saved).toContain("ann,'=1+1 <b>is</b> my budget. I am 31.,31,,,,,,\nbob,I drive for a living.,,,TRUE,,,0,\n");
});

test("generated personas are searched, tagged, grouped into a set, and deleted", async ({ page, app }) => {
  await app.open("/personas");
  await button(page, "Generate").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("How many").fill("120");
  await dialog.getByLabel("FIRE goal").fill("90");
  await expect(button(dialog, "Generate")).toBeDisabled();
  await dialog.getByLabel("FIRE goal").fill("25");
  await button(dialog, "Generate").click();
  await expect(headline(page)).toHaveText("“generated 120, seed 1” has 120 personas, all with labels.");
  await expect(page.getByText("30 with a FIRE goal")).toBeVisible();
  await button(page, "Next").click();
  await expect(page.getByText("51 to 100 of 120")).toBeVisible();

  const query = { set: "generated 120, seed 1", search: "retire" };
  const { total } = await ask(app.api.GET("/api/personas", { params: { query } }));
  await page.getByLabel("Search personas").fill("retire");
  await page.getByLabel(`Choose all ${total}`).check();
  await button(page, "Tag").click();
  await dialog.getByLabel("Tags to add").fill("Late, early");
  await button(dialog, "Save").click();
  await page.getByLabel("Search personas").fill("");
  await page.getByLabel("Tag", { exact: true }).selectOption("late");
  await page.getByLabel(`Choose all ${total}`).check();
  await expectAccessible(page);

  await button(page, "Copy to a set").click();
  await dialog.getByLabel("Into the set").fill("a/b 50%");
  await button(dialog, "Copy").click();
  await expect(headline(page)).toContainText(`“a/b 50%” has ${total} personas`);
  await page.getByRole("listitem").getByRole("checkbox").first().check();
  await button(page, "Delete").click();
  await button(dialog, "Delete").click();
  await expect(headline(page)).toContainText(`has ${total - 1} personas`);

  await button(page, "Actions for this set").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await button(dialog, "Delete").click();
  await expect(headline(page)).toContainText("“starter” has 45");
});

test("an export comes back through Import, and a broken one adds nothing", async ({ page, app }) => {
  const run = await app.startRun({ text: personas.freelancer });
  await app.open("/runs");
  await expect(headline(page)).toHaveText("1 of 1 run skipped a step.");
  await button(page, "Export all").click();
  const exported = await downloaded(page, page.getByRole("menuitem", { name: /^JSON Everything/ }));
  await ask(app.api.DELETE("/api/runs/{id}", { params: { path: { id: run.id } } }));
  await expect(headline(page)).toHaveText("No runs yet.");

  await button(page, "Import").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Choose a file").setInputFiles(file("cut.json", exported.slice(0, -3)));
  await button(dialog, "Import").click();
  await expect(dialog.getByRole("alert")).toContainText("the file ends too early");
  await dialog.getByLabel("Choose another file").setInputFiles(file("runs.json", exported));
  await button(dialog, "Import").click();
  await expect(page.getByText("Imported 1 run.").first()).toBeVisible();
  await expect(headline(page)).toHaveText("1 of 1 run skipped a step.");

  await app.open(`/runs/${run.id}`);
  await expect(page.getByRole("region", { name: "What was understood" })).toContainText("This run was imported");
  await expect(button(page, "Correct")).toHaveCount(0);
});
