import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { ask } from "@/api/client";
import type { App } from "./app";
import { test as base, expect, expectAccessible, headline, personas } from "./fixtures";

/** No connection is set up. A local server acts as the program's proxy and as Ollama, and records each request. */
const test = base.extend<{ outsideRequests: string[] }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  outsideRequests: ({}, use) => use([]),
  env: async ({ outsideRequests }, use) => {
    const recorder = createServer().on("connection", (socket) => {
      socket.once("data", (request) => {
        outsideRequests.push(String(request).slice(0, 80));
        socket.destroy();
      });
    });
    await once(recorder.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${(recorder.address() as AddressInfo).port}`;
    await use({ HTTP_PROXY: url, HTTPS_PROXY: url, OLLAMA_HOST: url });
    recorder.close().closeAllConnections();
  },
});

/** Runs a small experiment to its end, and returns its id. */
async function finishedExperiment({ api }: App) {
  const text = "name: rules-only\nresult: heuristic_strategist\nsteps: [persona_profiler, heuristic_strategist]";
  await ask(api.POST("/api/pipelines/import", { body: { name: "rules-only", text } }));
  await ask(api.POST("/api/persona-sets", { body: { name: "few" } }));
  for (const [id, text] of Object.entries(personas)) {
    await ask(api.POST("/api/personas", { body: { set: "few", id, text } }));
  }
  const body = { set: "few", pipelines: ["hierarchical", "rules-only"], repeats: 1 };
  const { id } = await ask(api.POST("/api/experiments", { body }));
  const status = async () => (await ask(api.GET("/api/experiments/{id}", { params: { path: { id } } }))).status;
  await expect.poll(status).toBe("succeeded");
  return id;
}

/** The route of every screen. The words in capitals stand for the ids of records that each test makes. */
const routes = [
  "/",
  "/runs",
  "/runs/RUN?other=EXPERIMENT-1",
  "/experiments",
  "/experiments/new",
  "/experiments/EXPERIMENT",
  "/experiments/EXPERIMENT/EXPERIMENT-1/EXPERIMENT-2",
  "/pipelines",
  "/pipelines/hierarchical",
  "/pipelines/library/heuristics.yaml",
  "/pipelines/library/PROMPT.md",
  "/pipelines/new/own-system",
  "/personas?set=few",
  "/studies",
  "/studies/STUDY",
  "/settings",
];

for (const route of routes) {
  test(`${route} is accessible on every tab, and contacts no other host`, async ({ page, app, outsideRequests }) => {
    const { origin } = new URL(app.url);
    page.on("request", (request) => new URL(request.url()).origin === origin || outsideRequests.push(request.url()));
    const experiment = await finishedExperiment(app);
    const study = await ask(app.api.POST("/api/studies", { body: { experiment } }));
    const run = await app.startRun({ text: personas.freelancer });
    const check = async () => {
      await expect(page.getByRole("status").filter({ hasText: "Loading" })).toHaveCount(0);
      await expect(page.getByText("This could not be shown")).toHaveCount(0);
      await expectAccessible(page);
    };

    await app.open(route.replace("RUN", run.id).replace("STUDY", study.id).replaceAll("EXPERIMENT", experiment));
    await expect(headline(page)).toBeVisible();
    await check();
    const otherTabs = (await page.getByRole("tablist").first().getByRole("tab").all()).slice(1);
    test.slow(otherTabs.length > 0, "each tab is checked in both colour schemes");
    for (const tab of otherTabs) {
      await tab.click();
      await check();
    }
    expect(outsideRequests).toEqual([]);
  });
}
