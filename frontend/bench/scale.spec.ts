import { type Page, test } from "@playwright/test";

// `make bench` serves a large database, names its experiments, and reads the lines that start with "row".
const { BENCH_URL: url, BENCH_COMPARISON: comparison, BENCH_LIVE: live } = process.env;

test.skip(!url, "`make bench` runs this");
test.describe.configure({ mode: "serial", timeout: 180_000 });
test.use({ viewport: { width: 1280, height: 900 }, actionTimeout: 20_000 });

const row = (name: string, value: string) => console.log(`row\t${name}\t${value}`);

const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))] ?? Number.NaN;

/** Loads a page with an empty cache, and waits until its preloading is over. */
async function start(page: Page, route: string) {
  await page.goto("about:blank");
  await page.goto(`${url}#${route}`);
  await page.getByRole("heading", { level: 1 }).waitFor();
  await page.waitForTimeout(700);
}

/**
 * Measures the time from a click or a key until an element has changed, is not busy, and is painted with its images.
 */
async function timed(page: Page, act: () => Promise<unknown>, thing: string) {
  const timing = await page.evaluateHandle((thing) => {
    const painted = new Promise<number>((resolve) => {
      const onAct = ({ timeStamp }: Event) => {
        const before = document.querySelector(thing);
        let changed = !before;
        if (before) new MutationObserver(() => (changed = true)).observe(before, { attributeFilter: ["aria-busy"] });
        requestAnimationFrame(function look() {
          const ready = changed && document.querySelector(`${thing}:not([aria-busy=true])`);
          if (ready && [...document.images].every((image) => image.complete))
            setTimeout(() => resolve(performance.now() - timeStamp));
          else requestAnimationFrame(look);
        });
      };
      for (const name of ["click", "input"]) addEventListener(name, onAct, { capture: true, once: true });
    });
    return { painted };
  }, thing);
  await act();
  return timing.evaluate(({ painted }) => painted);
}

/** Clicks without hovering first, because a hover would let the page preload the link. */
const click = (page: Page, selector: string) => () => page.locator(selector).first().dispatchEvent("click");

test("benchmark: how soon the pages answer", async ({ page }) => {
  const lastKey = () => page.keyboard.press("s");
  const cases: [string, string, () => Promise<unknown>, string][] = [
    ["List", "/", click(page, "nav [href$='/runs']"), "table"],
    ["Filter", "/runs", () => page.getByLabel("Pipeline", { exact: true }).selectOption("sequential"), "table"],
    ["Search, from the last key", "/runs", lastKey, "table"],
    ["The same, to the count of all that match", "/runs", lastKey, "[aria-label='Flow of the runs']"],
    ["Open a run", "/runs?status=succeeded", click(page, "tbody a"), "section[aria-label=Route]"],
    ["Open a comparison, with its charts", "/experiments", click(page, `[href$='${comparison}']`), "picture"],
  ];
  for (const [name, route, act, thing] of cases) {
    const times = [];
    for (let i = 0; i < 5; i++) {
      await start(page, route);
      // Any write makes the server forget the comparison that it has worked out.
      const price = { data: { input: i, output: i }, failOnStatusCode: true };
      await page.request.put(new URL("/api/prices?model=openai/other", url).href, price);
      await page.waitForTimeout(500);
      if (act === lastKey) await page.getByLabel("Search runs").pressSequentially("saving", { delay: 100 });
      times.push(await timed(page, act, thing));
    }
    row(name, `${quantile(times, 0.5).toFixed()} ms`);
  }
});

test("benchmark: how smoothly the pages follow an experiment", async ({ page }) => {
  test.skip(!live, "no experiment is running");
  for (const [name, route] of [
    ["the experiment", `/experiments/${live}`],
    ["the runs", "/runs"],
  ] as const) {
    await start(page, route);
    const frames = await page.evaluate(async () => {
      const frames = [];
      for (let last = await new Promise<number>(requestAnimationFrame); frames.length < 600; ) {
        scrollTo(0, 4 * Math.abs((frames.length % 100) - 50));
        const now = await new Promise<number>(requestAnimationFrame);
        frames.push(now - last);
        last = now;
      }
      return frames;
    });
    const each = [0.5, 0.99, 1].map((share) => quantile(frames, share).toFixed());
    row(`Frames while scrolling ${name}: median, 99th percentile, slowest`, `${each.join(", ")} ms`);
  }
});
