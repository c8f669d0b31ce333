import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Run } from "@/api/runs";
import { type App, binary } from "./app";
import { button, expect, expectAccessible, fakeModel, test } from "./fixtures";
import { looping } from "./nested";

const nested = `
name: nested
result: summary
agents:
  draft: {instructions: Draft it., reads: [persona], computed: persona}
  tone: {instructions: Judge its tone., reads: [draft], computed: '"Friendly"'}
  length: {instructions: Judge its length., reads: [draft], computed: '"Short"'}
  summary:
    instructions: Sum up.
    reads: [tone]
    output: {type: object, properties: {tone: {type: string}, risk: {type: [string, "null"]}}}
    computed: '{tone: tone, risk: nil}'
steps:
  - name: revise
    max: 1
    loop:
      - agent: draft
      - name: reviews
        parallel:
          - agent: tone
          - agent: length
            skip_if: [{when: len(persona) < 100, reason: Too short to judge}]
  - agent: summary
`;

async function openRunOf(app: App, pipeline: string, model: string) {
  const file = join(app.home, "pipeline.yaml");
  writeFileSync(file, pipeline);
  const args = ["run", "--json", "--pipeline", file, "--model", model, "--text", "A note."];
  const { stdout } = await promisify(execFile)(binary, args, { env: app.env, maxBuffer: 1 << 26 });
  const run: Run = JSON.parse(stdout);
  await app.open(`/runs/${run.id}`);
  return run;
}

test("a command's run with nested steps and a result that is no plan can be read", async ({ page, app }) => {
  await openRunOf(app, nested, "builtin");
  await expect(page.getByRole("tabpanel", { name: "Result" })).toHaveText(/Risk\s*unknown\s*Tone\s*Friendly/);

  await page.getByRole("tab", { name: "Steps and calls" }).click();
  const trace = page.getByRole("tabpanel");
  await button(trace, /^Length/).click();
  await expect(trace).toContainText(/Why it was skipped\s*Too short to judge/);
});

test("a run of 500 spans folds into one line a step, with a team's tasks, and unrolls", async ({ page, app }) => {
  const run = await openRunOf(app, looping(30), fakeModel);
  expect(run.steps.length).toBeGreaterThan(500);
  await page.getByRole("tab", { name: "Steps and calls" }).click();
  const trace = page.getByRole("tabpanel");
  await expect(button(trace, /^Task for checker\s*×30/)).toBeVisible();
  await button(trace, /^Legal\s*×30\s*skipped 1 time/).click();
  await trace.getByRole("combobox", { name: "Round" }).selectOption({ index: 1 });
  await expect(trace).toContainText(/Why it was skipped\s*Round two needs no lawyer/);
  await expectAccessible(page);

  await page.getByLabel("Unroll loops").check();
  await expect(button(trace, /^Task for checker/)).toHaveCount(30);
  await button(trace, "Steps inside Round 1").click();
  await expect(button(trace, /^Task for checker/)).toHaveCount(29);
});
