import { ask } from "@/api/client";
import { button, downloaded, expect, expectAccessible, headline, test } from "./fixtures";

const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

const survey = `Participant,Story,Income,Savings,Age,Email,Wave
P01,"I am a nurse of 31, with no debt.","$85,000",900,25-34,a@example.org,"pilot, late"
P02,,,,,,
P03,"I drive a cab in Ohio, and I rent.",41000,0,35-44,b@example.org,pilot
`;

test("each column is shown and changed in the preview, and comes back through an export", async ({ app, page }) => {
  await app.open("/personas");
  await button(page, "Import personas").click();
  const dialog = page.getByRole("dialog");
  const use = (header: string) => dialog.getByLabel(`What ${header} becomes`);
  await dialog.getByLabel("Choose a file").setInputFiles(file("survey.csv", survey));
  await expect(use("Story")).toHaveValue("text");
  await expect(dialog.getByRole("alert")).toContainText('column "Age": "25-34"');
  await use("Age").selectOption("A label");
  await expect(dialog.getByRole("status")).toContainText("“Story” looks the likeliest");
  await expect(dialog.getByRole("status")).toContainText("Passed over 1 row with no text, on line 3.");
  await expect(dialog.getByText("If it is the fact “Yearly income”, choose that.")).toBeVisible();
  await use("Email").selectOption("The id");
  await use("Participant").selectOption("The id");
  await expect(use("Email")).toHaveValue("label");
  await use("Email").selectOption("Nothing");
  await use("Income").selectOption("Yearly income");
  await use("Wave").selectOption("Tags");
  await expect(dialog.getByText("P01 · $85,000 a year · own_age: 25-34 · savings: 900", { exact: true })).toBeVisible();
  await expectAccessible(page);

  await dialog.getByLabel("Choose another file").setInputFiles(file("survey.csv", survey.replace("900", "950")));
  await expect(dialog.getByText(/^P01 · .*savings: 950$/)).toBeVisible();
  await button(dialog, "Import 2 personas").click();
  await expect(headline(page)).toContainText("“survey” has 2 personas");

  await button(page, "Actions for this set").click();
  const saved = await downloaded(page, page.getByRole("menuitem", { name: "Export as CSV" }));
  expect(saved).not.toContain("example.org");
  await button(page, "Import personas").click();
  await dialog.getByLabel("Choose a file").setInputFiles(file("again.csv", saved));
  await button(dialog, "Import 2 personas").click();
  await expect(headline(page)).toContainText("“again” has 2 personas");
  const members = async (set: string) =>
    (await ask(app.api.GET("/api/personas", { params: { query: { set } } }))).personas.map(
      ({ key: _key, set: _set, ...member }) => member,
    );
  expect(await members("again")).toEqual(await members("survey"));
  expect((await members("again")).map(({ tags }) => tags)).toEqual([["late", "pilot"], ["pilot"]]);
});

test("a file with no sentences gets a text from all its columns", async ({ app, page }) => {
  await app.open("/personas");
  await button(page, "Import personas").click();
  await page.getByLabel("Choose a file").setInputFiles(file("traits.jsonl", '{"id": "a", "job": "nurse", "age": 31}'));
  await button(page, "Make it of all columns").click();
  await button(page, "Import 1 persona").click();
  await expect(button(page, /job: nurse\s+age: 31/)).toBeVisible();
});

test.describe("in a list filtered by a tag", () => {
  test.beforeEach(async ({ app, page }) => {
    for (const id of ["ann", "bob", "cy", "di"]) {
      const body = { set: "pilot", id, text: `I am ${id}, 31, on $50,000 a year.`, tags: id === "di" ? [] : ["late"] };
      await ask(app.api.POST("/api/personas", { body }));
    }
    await app.open("/personas?set=pilot");
    await page.getByLabel("Tag", { exact: true }).selectOption("late");
    await expect(page.getByLabel("Choose all 3")).toBeVisible();
  });

  test("a persona that is no longer shown is no longer ticked", async ({ app, page }) => {
    const dialog = page.getByRole("dialog");
    await page.getByLabel("Choose ann").check();
    await button(page, "Tag").click();
    await dialog.getByLabel("late").check();
    await button(dialog, "Save").click();
    await expect(page.getByLabel("Choose all 2")).toBeVisible();
    await page.getByLabel("Choose bob").check();
    await button(page, "Delete").click();
    await expect(dialog).toContainText("Delete 1 persona?");
    await button(dialog, "Delete").click();
    await expect(headline(page)).toContainText("has 3 personas");
    const { personas } = await ask(app.api.GET("/api/personas", { params: { query: { set: "pilot" } } }));
    expect(personas.map(({ id }) => id)).toEqual(["ann", "cy", "di"]);
  });

  test("Compare takes that list, also after a reload", async ({ app, page }) => {
    await page.getByRole("link", { name: "Compare this list" }).click();
    await expect(page.getByText("Only the personas tagged “late”.")).toBeVisible();
    await page.reload();
    await expect(page.getByText("6 runs of 3 personas")).toBeVisible();
    await button(page, "Start").click();
    await expect(page).toHaveURL(/experiments\/(?!new)/);
    expect(await ask(app.api.GET("/api/experiments"))).toMatchObject([{ personas: 3 }]);
  });

  test("Compare these takes the ticked ones, until she asks for the whole set", async ({ page }) => {
    await page.getByLabel("Choose ann").check();
    await page.getByLabel("Choose cy").check();
    await page.getByRole("link", { name: "Compare these" }).click();
    await expect(page.getByText("4 runs of 2 personas")).toBeVisible();
    await button(page, "Take the whole set").click();
    await expect(page.getByText("8 runs of 4 personas")).toBeVisible();
  });
});
