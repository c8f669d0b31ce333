import { ask } from "@/api/client";
import { FakeModel } from "./fakeModel";
import { button, expect, expectAccessible, headline, personas, test } from "./fixtures";

test("a connection is added, tested, picked from and priced", async ({ page, app, model }) => {
  model.key = "right-key";
  await app.open("/settings");
  await button(page, "Add a connection").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("lab");
  await dialog.getByLabel("API key").fill("wrong-key");
  await dialog.getByLabel("Address").fill("not an address");
  await dialog.getByLabel("Requests a minute").fill("6000");
  await button(dialog, "Save and test").click();
  await expect(dialog.getByRole("alert")).toContainText("must be a URL");
  await dialog.getByLabel("Address").fill(model.url);
  await button(dialog, "Save and test").click();

  const lab = page.getByRole("listitem", { name: "lab" });
  await expect(lab.getByRole("alert")).toContainText(/key/i);
  await expect(lab).toContainText("6,000 a minute");
  await button(lab, "Actions for lab").click();
  await page.getByRole("menuitem", { name: "Edit key" }).click();
  await dialog.getByLabel("API key").fill(model.key);
  await page.keyboard.press("Enter");
  await expect(lab).toContainText("Answers, with 2 models");
  expect(await page.content()).not.toContain(model.key);

  await lab.getByLabel("Models of lab").selectOption("small");
  await expect(headline(page)).toHaveText("New runs use lab/small.");
  await expect(page.getByText("lab/small has no price")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Enter a price").click();
  await dialog.getByLabel("Input", { exact: true }).fill("10");
  await dialog.getByLabel("Output").fill("50");
  await button(dialog, "Save").click();
  await expect(page.getByText("lab/small has no price")).toBeHidden();

  // Four calls, each of 800 tokens in and 200 out.
  await app.openRun({ text: personas.salaried, pipeline: "sequential" });
  await expect(page.getByRole("region", { name: "Route" })).toContainText("$0.072");

  await page.getByRole("link", { name: "Settings" }).click();
  await button(lab, "Actions for lab").click();
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await button(dialog, "Remove").click();
  await expect(headline(page)).toHaveText("New runs use the built-in planner.");
});

test("Ollama is added in one click, and the typed persona survives the visit", async ({ page, app }) => {
  await app.open();
  await page.getByLabel("Persona").fill(personas.salaried);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Add a model" }).click();
  await button(page, "Add Ollama").click();
  await expect(page.getByRole("listitem", { name: "Ollama" })).toContainText("Answers, with 2 models");
  await expect(page.getByRole("listitem", { name: "Ollama" })).toContainText(
    /:\d+ · local, costs nothing · Ollama gets 1/,
  );

  await page.getByRole("link", { name: "Plan", exact: true }).click();
  await expect(page.getByLabel("Persona")).toHaveValue(personas.salaried);
  await expect(page.getByRole("option", { name: "ollama/small" })).toBeAttached();
});

test("a vendor's connection asks only for its key, and a local one for nothing", async ({ page, app }) => {
  // The lists are answered here, so that no vendor and no local port is contacted.
  await page.route(/\/api\/connections\/(groq|lmstudio)\/models/, (route) => route.fulfill({ json: ["one"] }));
  await app.open("/settings");
  await button(page, "Add Groq").click();
  await expect(page.getByLabel("API key")).toBeFocused();
  await page.keyboard.type("made-up-key");
  await page.getByLabel("Time limit").fill("90");
  await page.keyboard.press("Enter");
  await button(page, "Add LM Studio").click();
  await expect(page.getByRole("listitem", { name: "LM Studio" })).toContainText("localhost:1234/v1 · local");

  await page.reload();
  const groq = page.getByRole("listitem", { name: "Groq" });
  await expect(groq).toContainText(/api.groq.com\/openai\/v1 · key kept .* time limit 90/);
  const titles = page.getByRole("main").getByRole("listitem").getByRole("heading");
  await expect(titles).toHaveText(["OpenAI", "Groq", "LM Studio"]);
  await button(groq, "Actions for Groq").click();
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await button(page.getByRole("dialog"), "Remove").click();
  await expect(button(page, "Add Groq")).toBeVisible();
});

test("an Azure deployment lists nothing, yet is tested with a call", async ({ page, app, model }) => {
  Object.assign(model, { lists: false, mostTokens: 4096 });
  await app.open("/settings");
  await button(page, "Add Azure").click();
  const dialog = page.getByRole("dialog");
  const target = `${new URL(model.url).origin}/openai/deployments/ours/chat/completions?api-version=2024-10-21`;
  await dialog.getByLabel("Address").fill(target);
  await button(dialog, "Save and test").click();
  const azure = page.getByRole("listitem", { name: "Azure" });
  await expect(azure).toContainText("Answers; type a deployment's name");

  await button(azure, "Test a call…").click();
  await expect(dialog.getByLabel("Deployment")).toHaveValue("ours");
  expect(model.calls).toEqual([]);
  await button(dialog, "Make the call").click();
  await expect(dialog).toContainText("azure/ours answered, and followed the schema");
  await expect(dialog).toContainText(/Served modelours.*800 in, 200 out.*Costunknown.*output capped at 4,096/);
  await expectAccessible(page);
  model.key = "a-key-that-it-lacks";
  await button(dialog, "Make the call").click();
  await expect(dialog.getByRole("alert")).toContainText("Put a working API key");
  model.key = undefined;

  await page.reload();
  await expect(azure).toContainText("ours: output capped at 4,096");
  await expectAccessible(page);
  await button(azure, "Forget what ours needs").click();
  await expect(azure).not.toContainText("capped");
  expect(model.calls).toHaveLength(1);
});

test("a model is typed where its server's list fails, and that starts no run", async ({ page, app, model }) => {
  model.lists = false;
  await app.open();
  await page.getByLabel("Persona").fill(personas.salaried);
  const picker = page.getByLabel("Model", { exact: true });
  await picker.focus();
  await picker.selectOption("openai/");
  await page.getByLabel("Model's id").fill(" vendor/unlisted ");
  await page.keyboard.press("Enter");
  await expect(picker).toHaveValue("openai/vendor/unlisted");
  await expect(picker).toBeFocused();
  expect((await app.api.GET("/api/runs")).data).toEqual([]);
});

test("the list prices are searched", async ({ page, app }) => {
  await app.open("/settings");
  await button(page, /^List prices of/).click();
  await expect(page.getByRole("row")).toHaveCount(26);
  await page.getByLabel("Find a price").fill("OSS-20b groq/");
  await expect(page.getByRole("cell", { name: "groq/openai/gpt-oss-20b", exact: true })).toBeVisible();
  await page.getByLabel("Find a price").fill("no such model");
  await expect(page.getByText("No list price matches")).toBeVisible();
});

test("a key stays when its address is mended, and goes to another server only if she says so", async ({
  page,
  app,
  model,
}) => {
  const other = new FakeModel();
  await other.start();
  model.key = other.key = "right-key";
  const body = { name: "lab", kind: "openai", base_url: `${model.url}/typo`, key: model.key } as const;
  await ask(app.api.POST("/api/connections", { body }));
  await app.open("/settings");
  const [dialog, lab] = [page.getByRole("dialog"), page.getByRole("listitem", { name: "lab" })];
  const consent = dialog.getByLabel("Send the saved key to");
  async function enter(address: string) {
    await button(lab, "Actions for lab").click();
    await page.getByRole("menuitem", { name: "Edit key" }).click();
    await dialog.getByLabel("Address").fill(address);
  }
  async function save() {
    await button(dialog, "Save and test").click();
    await expect(dialog).toBeHidden();
  }

  await enter(model.url);
  await expect(dialog).toContainText("Leave it empty to keep the present key.");
  await expect(consent).toBeHidden();
  await save();
  await expect(lab).toContainText("Answers, with 2 models");

  await enter(other.url);
  await expect(dialog).toContainText("does not follow the address to another server");
  await save();
  await expect(lab.getByRole("alert")).toContainText(/key/i);
  await enter(model.url);
  await save();

  await enter(`${other.url}/typo`);
  await consent.check();
  await dialog.getByLabel("Address").fill(other.url);
  await expect(consent).not.toBeChecked();
  await consent.check();
  await save();
  await expect(lab).toContainText("Answers, with 2 models");
  other.stop();
});
