import { expectSaved, openNew, step } from "@e2e/composing";
import { button, test } from "@e2e/fixtures";

const edits = 20;

const long = `steps:\n  - persona_profiler\n${Array.from(
  { length: 199 },
  (_, i) =>
    `  - agent: heuristic_strategist\n    name: s${i}\n    reason: Step ${i}\n${i % 5 ? "" : `    skip_if: persona_profiler.age > ${i}\n`}`,
).join("")}`;

// This measures the time from a key to the painted frame by the browser's own clock.
// It also measures the page's CPU time, which other load on the machine does not increase.
test("benchmark: how soon a pipeline of 200 steps answers an edit", async ({ app, page }) => {
  test.slow();
  await openNew(app, "long", long);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const cpu = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ??
    Number.NaN;

  async function measure(what: string, key: string) {
    const [walls, cpus]: [number[], number[]] = [[], []];
    for (let i = 0; i < edits; i++) {
      const timing = await page.evaluateHandle(() => ({
        painted: new Promise<number>((resolve) => {
          const onKey = ({ timeStamp }: Event) =>
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
          addEventListener("keydown", (event) => event.key !== "Alt" && onKey(event), {
            capture: true,
            signal: AbortSignal.timeout(5000),
          });
        }),
      }));
      const before = await cpu();
      await page.keyboard.press(key);
      walls.push(await timing.evaluate(({ painted }) => painted));
      cpus.push(1000 * ((await cpu()) - before));
      await expectSaved(page);
    }
    const spread = (times: number[]) => {
      const sorted = times.toSorted((a, b) => a - b);
      return `median ${sorted[edits / 2]?.toFixed()} ms, slowest ${sorted.at(-1)?.toFixed()} ms`;
    };
    console.log(`${what}: ${spread(walls)}; CPU ${spread(cpus)}`);
  }

  await step(page, "S101").click();
  await measure("a move on the canvas", "Alt+ArrowDown");
  await button(page, /^Skip rules/).click();
  await page.getByLabel("The reason that a run records when").focus();
  await measure("a key in the panel", "x");
  await page.getByRole("tab", { name: "YAML" }).click();
  await page.getByRole("textbox", { name: "The pipeline's YAML" }).press("ControlOrMeta+End");
  await page.keyboard.type("description: ");
  await measure("a key in the YAML", "x");
});
