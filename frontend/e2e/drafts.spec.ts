import type { Page } from "@playwright/test";
import { ask } from "@/api/client";
import type { Design } from "@/api/studies";
import type { App } from "./app";
import { step } from "./composing";
import { button, expect, fakeModel, headline, personas, tab, test } from "./fixtures";
import { createStudy } from "./studying";

const goTo = (page: Page, screen: string) =>
  page.getByRole("navigation").getByRole("link", { name: screen, exact: true }).click();

async function leaveAndReload(page: Page) {
  const here = page.url();
  await goTo(page, "Runs");
  await page.reload();
  await page.goto(here);
}

test("Plan keeps its draft, and follows a new default model", async ({ page, app }) => {
  await app.open();
  await page.getByLabel("Persona", { exact: true }).fill(personas.salaried);
  await page.getByLabel("Pipeline", { exact: true }).selectOption("sequential");
  const model = page.getByLabel("Model", { exact: true });
  await model.selectOption(fakeModel);
  await leaveAndReload(page);
  await expect(page.getByLabel("Persona", { exact: true })).toHaveValue(personas.salaried);
  await expect(page.getByLabel("Pipeline", { exact: true })).toHaveValue("sequential");
  await expect(model).toHaveValue(fakeModel);

  await goTo(page, "Settings");
  await page.getByLabel("Default model").selectOption("openai/large");
  await expect(headline(page)).toHaveText("New runs use openai/large.");
  await goTo(page, "Plan");
  await expect(model).toHaveValue("openai/large");

  await model.selectOption(fakeModel);
  await ask(app.api.PUT("/api/default-model", { body: { model: "builtin" } }));
  await expect(model).toHaveValue("builtin");
});

test("the composer keeps the model that a pipeline is tried on", async ({ page, app }) => {
  await ask(app.api.PUT("/api/default-model", { body: { model: fakeModel } }));
  await app.open("/pipelines/hierarchical");
  const model = page.getByLabel("Model", { exact: true });
  await tab(page, "Try it").click();
  await model.selectOption("builtin");
  await leaveAndReload(page);
  await tab(page, "Try it").click();
  await expect(model).toHaveValue("builtin");
});

test("a dialog keeps its draft until it is saved or cancelled", async ({ page, app }) => {
  await app.open("/personas");
  const dialog = page.getByRole("dialog");
  const write = () => button(page, "Write a persona").click();
  const text = dialog.getByRole("textbox", { name: "Text", exact: true });
  await write();
  await text.pressSequentially("I am 40.");
  await dialog.getByLabel("Gig worker").selectOption("true");
  await button(dialog, "Add a label").click();
  await dialog.getByLabel("Label's name").fill("site");
  await dialog.getByLabel("Value of site").fill("Ohio");
  await page.mouse.click(5, 5);
  await expect(text).toHaveValue("I am 40.");

  await page.keyboard.press("Escape");
  await leaveAndReload(page);
  await write();
  await expect(dialog).toContainText("This is your unsent draft.");
  await expect(text).toHaveValue("I am 40.");
  await expect(dialog.getByLabel("Gig worker")).toHaveValue("true");
  await expect(dialog.getByLabel("Value of site")).toHaveValue("Ohio");
  await button(dialog, "Save").click();
  await expect(dialog).toBeHidden();

  await write();
  await expect(text).toHaveValue("");
  await expect(dialog.getByLabel("Label's name")).toBeHidden();
  await text.fill("A second thought.");
  await button(dialog, "Cancel").click();
  await write();
  await expect(text).toHaveValue("");
});

test("a connection's draft holds no key, and cannot overwrite another connection", async ({ page, app, model }) => {
  await app.open("/settings");
  const dialog = page.getByRole("dialog");
  await button(page, "Add a connection").click();
  await dialog.getByLabel("Name").fill("lab");
  await dialog.getByLabel("API key").fill("secret-1");
  await dialog.getByLabel("Address").fill(`${model.url.replace("//", "//me:secret-2@")}?key=secret-3`);
  await dialog.getByLabel("Its models are local").check();
  expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toContain("secret");

  await ask(app.api.POST("/api/connections", { body: { name: "lab", kind: "openai", base_url: model.url } }));
  await page.reload();
  await button(page, "Add a connection").click();
  await expect(dialog.getByLabel("Address")).toHaveValue(model.url);
  await expect(dialog.getByLabel("Its models are local")).toBeChecked();
  await expect(dialog.getByLabel("API key")).toHaveValue("");
  await expect(dialog.getByLabel("Name")).toHaveJSProperty("validationMessage", "A connection has this name already.");
});

test("a plan's corrections and a fork's changes are kept", async ({ page, app }) => {
  await app.openRun({ text: personas.salaried });
  const age = page.locator('[name="/age"]');
  await age.fill("45");
  await tab(page, "Decisions").click();
  await leaveAndReload(page);
  await tab(page, "Plan").click();
  await expect(age).toHaveValue("45");

  const dialog = page.getByRole("dialog");
  await button(page, "Fork…").click();
  await dialog.getByLabel("Step").selectOption("persona_profiler");
  await tab(page, "Output").click();
  await dialog.getByLabel("Field").selectOption("debts");
  await dialog.getByLabel("Value").fill("[{ half");
  await page.reload();
  await button(page, "Fork…").click();
  await tab(page, "Output").click();
  await dialog.getByLabel("Field").selectOption("debts");
  await expect(dialog.getByLabel("Value")).toHaveValue("[{ half");
  await expect(button(dialog, "Run the fork")).toBeDisabled();
  await button(dialog, "Cancel").click();

  await button(page, "Plan again").click();
  await expect(page.getByText("Fork", { exact: true })).toBeVisible();
  await page.goBack();
  await expect(age).toHaveValue("31");
});

test("own prompts, a new experiment and a study's design are kept", async ({ page, app }) => {
  await app.open("/pipelines");
  await page.getByRole("link", { name: "Bring your own prompts" }).click();
  await page.getByLabel("Prompt of Profiler").fill("Read closely.");
  await leaveAndReload(page);
  await expect(page.getByLabel("Prompt of Profiler")).toHaveValue("Read closely.");

  await app.open("/experiments/new");
  await page.getByLabel("Name", { exact: true }).fill("Pilot");
  await page.getByLabel("Repeats").fill("2");
  await leaveAndReload(page);
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("Pilot");
  await expect(page.getByLabel("Repeats")).toHaveValue("2");
  await button(page, "Start").click();
  await expect(button(page, "Extend")).toBeVisible();
  await app.open("/experiments/new");
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("");

  const [experiment] = (await ask(app.api.GET("/api/experiments"))) ?? [];
  const study = await ask(app.api.POST("/api/studies", { body: { experiment: experiment?.id ?? "" } }));
  await app.open(`/studies/${study.id}?tab=design`);
  await page.getByLabel("Your name for the study").fill("Second thoughts");
  await leaveAndReload(page);
  await expect(tab(page, "Design (unsaved)")).toBeVisible();
  await expect(page.getByLabel("Your name for the study")).toHaveValue("Second thoughts");

  await tab(page, "Withdrawals").click();
  await page.getByLabel("Pseudonym or Prolific id").fill("p-half");
  await leaveAndReload(page);
  await expect(page.getByLabel("Pseudonym or Prolific id")).toHaveValue("p-half");

  await tab(page, "Collect").click();
  await button(page, "Open the study").click();
  await expect(page.getByRole("dialog")).toContainText("The design has changes that are not saved.");
  await button(page, "Cancel").click();
  await page.getByLabel("Address (optional)").fill("127.0.0.1:81");
  await page.getByLabel("Your public HTTPS address").fill("https://half");
  await page.getByLabel("A PIN").fill("97531864");
  await leaveAndReload(page);
  await expect(page.getByLabel("Address (optional)")).toHaveValue("127.0.0.1:81");
  await expect(page.getByLabel("Your public HTTPS address")).toHaveValue("https://half");
  // Participants use this same window.
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain("97531864");
});

test("an extension, a tried margin and an import's names are kept", async ({ page, app }) => {
  const body = { pipelines: ["sequential", "hierarchical"], set: "starter", repeats: 1 };
  const { id } = await ask(app.api.POST("/api/experiments", { body }));
  const dialog = page.getByRole("dialog");
  await app.open(`/experiments/${id}`);
  await expect(button(page, "Extend")).toBeVisible();
  await page.getByLabel("Another margin").fill("7");
  await button(page, "Extend").click();
  await dialog.getByLabel("Repeats in all").fill("3");
  await button(dialog, "Add a pipeline").click();
  await page.reload();
  await expect(page.getByLabel("Another margin")).toHaveValue("7");
  await button(page, "Extend").click();
  await expect(dialog.getByLabel("Repeats in all")).toHaveValue("3");
  await expect(dialog.getByRole("combobox", { name: "New pipeline" })).toBeVisible();
  await button(dialog, "Cancel").click();

  await goTo(page, "Runs");
  await button(page, "Import").click();
  await dialog.getByText("For your own results").click();
  await dialog.getByLabel("Baseline").fill("full");
  await page.reload();
  await button(page, "Import").click();
  await expect(dialog.getByLabel("Baseline")).toHaveValue("full");
});

const storage = (page: Page) => page.evaluate(() => JSON.stringify(sessionStorage));

/** Chooses a sheet in Import personas, and changes a column and the set's name. */
async function beginImport(page: Page, story: string) {
  const buffer = Buffer.from(`Participant,Text,Email\nP01,${story},a@example.org\n`);
  const file = { name: "survey.csv", mimeType: "text/csv", buffer };
  await button(page, "Import personas").click();
  await page.getByLabel("Choose a file").setInputFiles(file);
  await page.getByLabel("What Email becomes").selectOption("Nothing");
  await page.getByLabel("Into the set").fill("pilot");
  await page.keyboard.press("Escape");
  await leaveAndReload(page);
  await button(page, "Import personas").click();
  return file;
}

test("an import of personas keeps its file and choices until it is done", async ({ page, app }) => {
  await app.open("/personas");
  await beginImport(page, "I run a café on €40000 a year.");
  await expect(page.getByLabel("What Email becomes")).toHaveValue("nothing");
  expect(await storage(page)).toContain("survey.csv");
  await button(page, "Import 1 persona").click();
  await expect(headline(page)).toContainText("“pilot” has 1 persona");
  const imported = await ask(app.api.GET("/api/personas", { params: { query: { set: "pilot" } } }));
  expect(imported.personas).toMatchObject([{ text: "I run a café on €40000 a year." }]);
  expect(JSON.stringify(imported)).not.toContain("example.org");
  expect(await storage(page)).not.toContain("import personas");

  await beginImport(page, "I am 40.");
  await button(page, "Cancel").click();
  expect(await storage(page)).not.toContain("import personas");
});

test("a large file of personas is asked for again, and gets the choices made for it", async ({ page, app }) => {
  await app.open("/personas");
  const rows = Array.from({ length: 300 }, (_, i) => `,a@example.org\nQ${i},${i} ${"I rent. ".repeat(500)}`);
  const file = await beginImport(page, `I am 40.${rows.join("")}`);
  await expect(page.getByText("Choose survey.csv again")).toBeVisible();
  await page.getByLabel("Choose a file").setInputFiles(file);
  await expect(page.getByLabel("What Email becomes")).toHaveValue("nothing");
  await expect(page.getByLabel("Into the set")).toHaveValue("pilot");
});

test("a search of personas, and the set that rules are tried on, are kept", async ({ page, app }) => {
  for (const text of Object.values(personas))
    await ask(app.api.POST("/api/personas", { body: { set: "pilot", text } }));
  await app.open("/personas?set=pilot");
  await page.getByLabel("Search personas").fill("nurse");
  await goTo(page, "Runs");
  await page.reload();
  await goTo(page, "Personas");
  await expect(headline(page)).toContainText("“pilot”");
  await expect(page.getByLabel("Search personas")).toHaveValue("nurse");
  await expect(page.getByLabel("Choose all 1")).toBeVisible();

  await app.open("/pipelines/hierarchical");
  await step(page, "Heuristic strategist").click();
  await page.getByLabel("Try the rules on").selectOption("pilot");
  await leaveAndReload(page);
  await step(page, "Heuristic strategist").click();
  await expect(page.getByText(/Together they skip \d of 3 personas/)).toBeVisible();
  await ask(app.api.DELETE("/api/persona-sets/{name}", { params: { path: { name: "pilot" } } }));
  await expect(page.getByLabel("Try the rules on")).toHaveValue("starter");
});

test("saving a design keeps what was changed elsewhere, and warns where both changed a field", async ({
  page,
  app,
}) => {
  const { id } = await createStudy(app);
  const ofStudy = { params: { path: { id } } };
  const saved = async () => (await ask(app.api.GET("/api/studies/{id}", ofStudy))).design;
  const changeElsewhere = async (fields: Partial<Design>) =>
    ask(app.api.PUT("/api/studies/{id}/design", { ...ofStudy, body: { ...(await saved()), ...fields } }));
  await app.open(`/studies/${id}?tab=design`);
  await page.getByLabel("Your name for the study").fill("Mine");
  await page.getByLabel("Code for done").fill("MINE1");
  await changeElsewhere({
    name: "Theirs",
    quota: 77,
    prolific: { ...(await saved()).prolific, no_consent: "THEIRS1" },
  });
  await expect(page.getByRole("spinbutton", { name: "Participants" })).toHaveValue("77");
  await page.getByLabel("Your name for the study").fill("Still mine");

  await page.route("**/api/changes*", () => {}); // from the reload on, the page hears of no change
  await page.reload();
  await expect(page.getByText("Also changed elsewhere: name", { exact: true })).toBeVisible();
  await changeElsewhere({ debrief: "Thank you." });
  await button(page, "Save").click();
  await expect(tab(page, "Design")).toBeVisible();
  expect(await saved()).toMatchObject({
    name: "Still mine",
    quota: 77,
    debrief: "Thank you.",
    prolific: { done: "MINE1", no_consent: "THEIRS1" },
  });
});

type Typed = { screen: string; opener: string; field: string; text: string };

async function expectDialogsToKeep(page: Page, app: App, entries: Typed[]) {
  for (const { screen, opener, field, text } of entries) {
    const control = page.getByRole("dialog").getByLabel(field, { exact: true });
    await app.open(screen);
    await button(page, opener).click();
    await control.fill(text);
    await page.keyboard.press("Escape");
    await leaveAndReload(page);
    await button(page, opener).click();
    await expect(control, opener).toHaveValue(text);
    await page.keyboard.press("Escape");
  }
}

test("measures and a search for a rule are kept", async ({ page, app }) => {
  const body = { pipelines: ["sequential", "hierarchical", "always-skip"], set: "starter", repeats: 1 };
  const { id } = await ask(app.api.POST("/api/experiments", { body }));
  await expect.poll(() => ask(app.api.GET("/api/experiments"))).toMatchObject([{ status: "succeeded" }]);
  await expectDialogsToKeep(page, app, [
    { screen: "/experiments/new", opener: "Add a measure", field: "Expression", text: "len(" },
    { screen: `/experiments/${id}?tab=measures`, opener: "Add a measure", field: "Name", text: "long" },
    {
      screen: `/experiments/${id}?tab=rules`,
      opener: "Find a better rule",
      field: "Features of your own",
      text: "a =",
    },
  ]);
});

test("a price, a test call and a mix of personas are kept", async ({ page, app }) => {
  await expectDialogsToKeep(page, app, [
    { screen: "/settings", opener: "Enter a price", field: "Input", text: "0.05" },
    { screen: "/settings", opener: "Test a call…", field: "Model's id", text: "half" },
    { screen: "/personas", opener: "Generate", field: "Seed", text: "77" },
  ]);
});

test("typing goes on at the end of Plan's draft, and the shortcut runs nothing from a dialog", async ({
  page,
  app,
}) => {
  await app.open();
  const persona = page.getByLabel("Persona", { exact: true });
  await persona.fill("I am");
  await page.reload();
  await expect(persona).toBeFocused();
  await page.keyboard.type(" 40.");
  await expect(persona).toHaveValue("I am 40.");

  await page.getByLabel("Model", { exact: true }).selectOption("openai/");
  await page.getByLabel("Model's id").press("Control+Enter");
  await button(page, "Cancel").click();
  await persona.fill("I am 41.");
  await persona.press("Control+Enter");
  await expect(headline(page)).toContainText("ran");
  expect(await ask(app.api.GET("/api/runs"))).toMatchObject([{ persona: { text: "I am 41." } }]);
});
