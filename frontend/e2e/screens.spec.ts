import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { ask } from "@/api/client";
import type { App } from "./app";
import { test as base, expect, expectAccessible, headline, personas } from "./fixtures";

/** No connection is set. A witness stands as the program's proxy and as Ollama, and notes whatever reaches it. */
const test = base.extend<{ strays: string[] }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  strays: ({}, use) => use([]),
  env: async ({ strays }, use) => {
    const witness = createServer().on("connection", (socket) => {
      socket.once("data", (request) => {
        strays.push(String(request).slice(0, 80));
        socket.destroy();
      });
    });
    await once(witness.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${(witness.address() as AddressInfo).port}`;
    await use({ HTTP_PROXY: url, HTTPS_PROXY: url, OLLAMA_HOST: url });
    witness.close().closeAllConnections();
  },
});

/** Makes one record of each kind, and returns a route to every screen. */
async function everyScreen(app: App) {
  const { api } = app;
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
  const study = await ask(api.POST("/api/studies", { body: { experiment: id } }));
  const run = await app.startRun({ text: personas.freelancer });
  return [
    "/",
    "/runs",
    `/runs/${run.id}?other=${id}-1`,
    "/experiments",
    "/experiments/new",
    `/experiments/${id}`,
    `/experiments/${id}/${id}-1/${id}-2`,
    "/pipelines",
    "/pipelines/hierarchical",
    "/pipelines/library/heuristics.yaml",
    "/pipelines/library/PROMPT.md",
    "/pipelines/new/own-system",
    "/personas?set=few",
    "/studies",
    `/studies/${study.id}`,
    "/settings",
  ];
}

test("every screen and tab is accessible, and with no connection nothing else is contacted", async ({
  page,
  app,
  strays,
}) => {
  test.setTimeout(600_000);
  const { origin } = new URL(app.url);
  page.on("request", (request) => new URL(request.url()).origin === origin || strays.push(request.url()));
  const check = async () => {
    await expect(page.getByRole("status").filter({ hasText: "Loading" })).toHaveCount(0);
    await expect(page.getByText("This could not be shown")).toHaveCount(0);
    await expectAccessible(page);
  };
  for (const route of await everyScreen(app)) {
    await test.step(route, async () => {
      await page.goto("about:blank");
      await app.open(route);
      await expect(headline(page)).toBeVisible();
      await check();
      for (const tab of (await page.getByRole("tablist").first().getByRole("tab").all()).slice(1)) {
        await tab.click();
        await check();
      }
    });
  }
  expect(strays).toEqual([]);
});
