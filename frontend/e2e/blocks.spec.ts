/** Adds each building block at each place, by the composer's own code, and tries the result on the built program. */

import { ask, type Schemas } from "@/api/client";
import type { Run } from "@/api/runs";
import { type NewStep, newSteps } from "@/features/pipelines/newSteps";
import { Outline } from "@/features/pipelines/Outline";
import { renameStep } from "@/features/pipelines/renaming";
import { flatten, idAt, keysIn, type Place, type Step } from "@/features/pipelines/steps";
import { addStep, removeStep } from "@/features/pipelines/wiring";
import { edit, read } from "@/features/pipelines/yamlEdit";
import type { App } from "./app";
import { shipped, storedFile } from "./composing";
import { expect, fakeModel, personas, test } from "./fixtures";

const check = (app: App, text: string) => ask(app.api.POST("/api/drafts/check", { body: { name: "mine", text } }));

const outlineOf = async (app: App, text: string) => new Outline(keysIn(read(text)), await check(app, text));

const copyOf = (name: string) => shipped(`pipelines/${name}.yaml`).replace(`name: ${name}`, "name: mine");

const complaints = ({ problems, warnings }: Schemas["DraftReport"]) =>
  [...(problems ?? []), ...(warnings ?? [])].map(({ message }) => message);

function placesIn({ steps, all }: Outline): Place[] {
  const gaps = (list: Step[], parent?: Step) => [...list.keys(), list.length].map((index) => ({ parent, index }));
  const inside = (parent: Step) =>
    ["parallel", "team"].includes(parent.kind) ? { parent, index: parent.steps.length } : gaps(parent.steps, parent);
  return [...gaps(steps), ...all.filter((step) => step.steps.length > 0).flatMap(inside)];
}

/** Lists each way to add a block to a pipeline, with the text that it gives. */
function additionsTo(text: string, outline: Outline) {
  return placesIn(outline).flatMap((place) =>
    newSteps(outline, place)
      .filter(({ obstacle }) => !obstacle)
      .map((block) => ({
        block,
        place,
        title: `${block.label} at ${idAt(place)}`,
        added: edit(text, (document) => addStep(document, outline.known, place, block)),
      })),
  );
}

/** Runs a text to its end, and approves whatever it asks. */
async function runOf(app: App, text: string, model: string): Promise<Run> {
  const path = "pipelines/mine.yaml";
  const body = { text, base: (await storedFile(app, path)).version };
  await ask(app.api.PUT("/api/library/file", { params: { query: { path } }, body }));
  const { id } = await app.startRun({ text: personas.salaried, pipeline: "mine", model });
  const params = { path: { id } };
  for (;;) {
    const run = await ask(app.api.GET("/api/runs/{id}", { params }));
    const asking = run.steps.find(({ question }) => question && !question.answer);
    if (run.status === "waiting" && asking) {
      await ask(app.api.POST("/api/runs/{id}/answer", { params, body: { question: asking.id, decision: "approve" } }));
    } else if (run.status === "running") await new Promise((resolve) => setTimeout(resolve, 10));
    else return run;
  }
}

/** Names what a run did with a block's output, or returns undefined if it did nothing. */
function useOf(run: Run, outline: Outline, step: Step, { gives }: NewStep) {
  const inside = flatten([step]).map(({ name }) => name);
  const givers = step.parent?.kind === "parallel" ? [...inside, step.parent.name] : inside;
  const readers = run.steps.filter(({ name }) => !inside.includes(name));
  const latest = run.steps.findLast(({ name, kind }) => name === gives?.expression && kind !== "call");
  const isInLoop = outline.all.some((other) => other.kind === "loop" && flatten([other]).includes(step));
  if (readers.some(({ handoffs }) => handoffs?.some(({ from }) => givers.includes(from)))) return "handed on";
  if (
    latest &&
    textStarts(outline.root.result, latest.name) &&
    JSON.stringify(run.result) === JSON.stringify(latest.output)
  )
    return "the result";
  if (step.kind === "parallel" && step.steps.every(({ name }) => name in keysIn(run.result))) return "the result";
  if (step.kind === "approval") return run.steps.find(({ name }) => name === step.name)?.question?.answer && "answered";
  // After the last writer, a review or a figure is shown with the run, for its own sake.
  const isLast =
    outline.all.findLastIndex(({ name }) => textStarts(outline.root.result, name)) < outline.all.indexOf(step);
  const isBeside = step.parent?.kind === "parallel";
  if ((isLast || isBeside) && (gives?.kind === "value" || (gives?.kind === "findings" && !isInLoop))) return "shown";
}

const textStarts = (expression: unknown, name: string) => `${expression} `.startsWith(`${name} `);

const bases = {
  "a line of steps": "name: mine\nresult: goal_optimizer\nsteps: [persona_profiler, goal_optimizer, quality_control]\n",
  "groups of every kind": `name: mine
result: author
steps:
  - {name: reading, sequence: [persona_profiler]}
  - {name: advice, parallel: [tax_specialist]}
  - {team: master, members: [credit_specialist]}
  - name: rounds
    max: 2
    loop:
      - {agent: author, prompt: PROMPT-AUTHOR.md, reads: [persona, advice.reports, master], output: plan}
`,
  "another subject": "name: mine\nresult: writer\nsteps: [{agent: writer, instructions: Answer., reads: persona}]\n",
  "no step": "name: mine\nsteps: []\n",
};

for (const [base, text] of Object.entries(bases)) {
  test(`each block runs as it is added, and is used, at each place of a pipeline with ${base}`, async ({
    app,
    model,
  }) => {
    test.setTimeout(600_000);
    model.delegates = true;
    model.findsFault = true;
    await ask(app.api.POST("/api/pipelines", { body: { name: "mine", text } }));
    const additions = additionsTo(text, await outlineOf(app, text));
    expect(additions.length).toBeGreaterThanOrEqual(7);
    const failures: string[] = [];
    for (const { block, place, title, added } of additions) {
      const outline = await outlineOf(app, added);
      const faults = complaints(outline.known as Schemas["DraftReport"]);
      if (faults.length > 0) {
        failures.push(`${title}: ${faults}`);
        continue;
      }
      const step = outline.all.find(({ id }) => id === idAt(place)) as Step;
      const run = await runOf(app, added, fakeModel);
      const hasRun = ({ name }: Step) => run.steps.some((span) => span.name === name && span.status === "succeeded");
      if (run.status !== "succeeded") failures.push(`${title}: ${run.error}`);
      else if (!flatten([step]).every(hasRun)) failures.push(`${title} did not run`);
      else if (outline.all.length > 1 && !useOf(run, outline, step, block)) failures.push(`${title} is not used`);
    }
    expect(failures).toEqual([]);
  });
}

test("in each shipped pipeline, a block has no fault or warning where it is added, nor once it is removed", async ({
  app,
}) => {
  test.setTimeout(600_000);
  const failures: string[] = [];
  for (const { name } of (await ask(app.api.GET("/api/pipelines"))) ?? []) {
    const text = copyOf(name);
    const additions = additionsTo(text, await outlineOf(app, text));
    // The specialists all read and give the same.
    for (const { place, title, added } of additions.filter(
      ({ block }) => !/^(?!Tax).* specialist$/.test(block.label),
    )) {
      const outline = await outlineOf(app, added);
      const step = outline.all.find(({ id }) => id === idAt(place)) as Step;
      const removed = edit(added, (document) => removeStep(document, outline.known, step));
      const faults = [
        ...complaints(outline.known as Schemas["DraftReport"]),
        ...(removed === text ? [] : complaints(await check(app, removed)).map((fault) => `once removed, ${fault}`)),
      ];
      if (faults.length > 0) failures.push(`${name}, ${title}: ${faults}`);
    }
  }
  expect(failures).toEqual([]);
});

test("renaming any step of a shipped pipeline changes nothing that a run gives", async ({ app }) => {
  test.setTimeout(600_000);
  const pipelines = (await ask(app.api.GET("/api/pipelines"))) ?? [];
  await ask(app.api.POST("/api/pipelines", { body: { name: "mine", text: "" } }));
  for (const { name } of pipelines) {
    const text = copyOf(name);
    const { all, known } = await outlineOf(app, text);
    let renamed = text;
    // The built-in lead knows a member's field by the first word of its name, so that word stays.
    for (const step of all) renamed = edit(renamed, (document) => renameStep(document, known, step, `${step.name}_x`));
    const report = await check(app, renamed);
    expect(complaints(report), name).toEqual([]);
    if (report.needs_model) continue;
    const [before, after] = [await runOf(app, text, "builtin"), await runOf(app, renamed, "builtin")];
    const summary = ({ status, result, steps }: Run) =>
      JSON.stringify([status, result, steps.map((span) => [span.name, span.status, span.output])]).replaceAll("_x", "");
    expect(JSON.parse(summary(after)), name).toEqual(JSON.parse(summary(before)));
  }
});
