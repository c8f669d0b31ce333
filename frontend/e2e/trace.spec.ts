import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { binary } from "./app";
import { button, expect, test } from "./fixtures";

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

test("a command's run with nested steps and a result that is no plan can be read", async ({ page, app }) => {
  const file = join(app.home, "nested.yaml");
  writeFileSync(file, nested);
  const printed = execFileSync(binary, ["run", "--json", "--pipeline", file, "--text", "A note."], { env: app.env });
  await app.open(`/runs/${JSON.parse(printed.toString()).id}`);
  await expect(page.getByRole("tabpanel", { name: "Result" })).toHaveText(/Risk\s*unknown\s*Tone\s*Friendly/);

  await page.getByRole("tab", { name: "Steps and calls" }).click();
  const trace = page.getByRole("tabpanel");
  for (const step of [/^Revise/, /^Round 1/, /^Reviews/, /^Length/]) await button(trace, step).click();
  await expect(trace).toContainText("Skipped: Too short to judge");
});
