import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { ask } from "@/api/client";
import { expect, fakeModel, headline, personas, test } from "./fixtures";

const markup = "<img src=/planted><u>a</u>![b](/planted) [c](/planted) {{7*7}}";

test("markup in names, personas and replies stays text on every screen and tab", async ({ page, app, model }) => {
  test.slow();
  const { api } = app;
  model.replies.plan = { summary: markup, actions: [{ title: markup, detail: markup }] };
  model.replies.other = markup;
  const text = JSON.stringify({
    name: "marked",
    description: markup,
    result: "goal_optimizer",
    agents: { critic: { description: markup, instructions: markup, reads: ["persona"] } },
    steps: [
      "persona_profiler",
      { agent: "critic", reason: "{{persona}}", skip_if: [{ when: `persona == '${markup}'`, reason: markup }] },
      "goal_optimizer",
    ],
  });
  await ask(api.POST("/api/pipelines/import", { body: { name: "marked", text } }));
  await ask(api.POST("/api/persona-sets", { body: { name: markup, note: markup } }));
  for (const [i, persona] of [personas.salaried, personas.freelancer].entries()) {
    await ask(api.POST("/api/personas", { body: { set: markup, id: markup + i, text: `${markup} ${persona}` } }));
  }
  const body = { name: markup, set: markup, pipelines: ["sequential", "marked"], model: fakeModel, repeats: 1 };
  const { id } = await ask(api.POST("/api/experiments", { body }));
  const status = async () => (await ask(api.GET("/api/experiments/{id}", { params: { path: { id } } }))).status;
  await expect.poll(status).toBe("succeeded");
  const study = await ask(api.POST("/api/studies", { body: { experiment: id } }));
  const design = { ...study.design, name: markup, title: markup, consent: markup };
  await ask(api.PUT("/api/studies/{id}/design", { params: { path: { id: study.id } }, body: design }));

  const fetched: string[] = [];
  page.on("request", (request) => new URL(request.url()).pathname === "/planted" && fetched.push(request.url()));
  const planted = page.locator('u, [src="/planted"], [href="/planted"]');
  for (const route of [
    "/runs",
    `/runs/${id}-2`,
    "/experiments",
    `/experiments/${id}`,
    `/experiments/${id}/${id}-1/${id}-2`,
    "/pipelines",
    "/pipelines/marked",
    `/personas?set=${encodeURIComponent(markup)}`,
    "/studies",
    `/studies/${study.id}`,
  ]) {
    await page.goto("about:blank");
    await app.open(route);
    await expect(page.getByRole("main"), route).toContainText(markup);
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await expect(page.getByRole("tabpanel").first()).not.toBeEmpty();
      await expect(planted, route).toHaveCount(0);
    }
    await expect(planted, route).toHaveCount(0);
  }
  expect(fetched).toEqual([]);
});

test("a page of another local server can neither read, change nor frame the app", async ({ page, app, context }) => {
  const run = await app.openRun({ text: personas.salaried });
  await expect(headline(page)).toBeVisible(); // the browser now holds the token's cookie
  const other = createServer((_, response) => response.setHeader("Content-Type", "text/html").end("<p>Another"));
  await once(other.listen(0, "127.0.0.1"), "listening");
  try {
    // The first is the same site as the app, so its requests carry the cookie.
    for (const host of ["127.0.0.1", "localhost"]) {
      const stranger = await context.newPage();
      await stranger.goto(`http://${host}:${(other.address() as AddressInfo).port}`);
      const read = await stranger.evaluate(async (origin) => {
        const load = (tag: string, path: string) =>
          new Promise((resolve) => {
            const ended = (event: Event) => resolve(event.type);
            document.body.append(
              Object.assign(document.createElement(tag), { src: origin + path, onload: ended, onerror: ended }),
            );
          });
        const send = (init: RequestInit) =>
          fetch(`${origin}/api/runs`, { credentials: "include", ...init }).then(
            (response) => response.text(),
            () => "",
          );
        const body = new TextEncoder().encode('{"text":"I am 31."}');
        await load("iframe", "/");
        return [await send({}), await send({ method: "POST", mode: "no-cors", body }), await load("img", "/icon.svg")];
      }, new URL(app.url).origin);
      expect(read).toEqual(["", "", "error"]);
      expect(await stranger.frames()[1]?.title()).not.toContain("Turnout");
    }
  } finally {
    other.close().closeAllConnections();
  }
  expect((await ask(app.api.GET("/api/runs")))?.map(({ id }) => id)).toEqual([run.id]);
});
