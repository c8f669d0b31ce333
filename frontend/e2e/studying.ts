import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import type { Page } from "@playwright/test";
import { type App, binary } from "./app";
import { button, expect, headline, personas } from "./fixtures";

const rulesOnly = `name: rules-only
result: heuristic_strategist
steps:
  - agent: persona_profiler
  - agent: heuristic_strategist
`;

/** Compares the sequential pipeline with another, and returns the experiment's id. */
export async function compare(app: App, other = "rules-only.yaml") {
  writeFileSync(join(app.home, "rules-only.yaml"), rulesOnly);
  const texts = [personas.salaried, personas.freelancer, personas.salaried.replace("31", "45")];
  writeFileSync(join(app.home, "personas.jsonl"), texts.map((text) => JSON.stringify({ text })).join("\n"));
  return (await turnout(app, "compare", "sequential", other, "--personas", "personas.jsonl", "--json")).id as string;
}

export const turnout = async (app: App, ...args: string[]) =>
  JSON.parse((await promisify(execFile)(binary, args, { env: app.env, cwd: app.home })).stdout);

export const createStudy = async (app: App, other?: string) =>
  turnout(app, "study", "create", "--experiment", await compare(app, other), "--json");

export async function serveStudy(app: App, id: string) {
  const server = spawn(binary, ["study", "serve", id], { env: app.env, stdio: ["ignore", "pipe", "ignore"] });
  const [url] = await once(createInterface(server.stdout), "line");
  return { url: url as string, kill: async () => server.kill("SIGKILL") && (await once(server, "exit")) };
}

export const agree = (page: Page) => button(page, /^I agree/).click();

/** Picks the second option of every question, which passes the attention checks. */
export async function fillIn(page: Page, heading: string) {
  await expect(headline(page)).toHaveText(heading);
  for (const question of await page.getByRole("group").all()) await question.getByRole("radio").nth(1).check();
}

export async function answer(page: Page, ...headings: string[]) {
  for (const heading of headings) {
    await fillIn(page, heading);
    await button(page, "Continue").click();
  }
}

export const opening = ["What you will do", "About you"];
export const households = ["Household 1 of 3", "Household 2 of 3", "Household 3 of 3"];
