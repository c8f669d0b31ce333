import type { QueryClient } from "@tanstack/react-query";
import { setAnswering } from "./answering";
import { api, ask, Refusal } from "./client";

const pauseAfterChange = 150;
const longestPause = 1000;
const pauseAfterFailure = 2000;

/** Options for a query that is not refreshed when the database changes, because it cannot be affected or is costly. */
export const notLive = { meta: { live: false }, staleTime: Number.POSITIVE_INFINITY };

/** Options for a query that is refreshed only when the database changes, and not each time that a screen opens. */
export const cachedUntilChange = { staleTime: Number.POSITIVE_INFINITY };

/** Marks every live query as stale, so that those on screen are fetched again. */
export const refresh = (queries: QueryClient) =>
  queries.invalidateQueries({ predicate: (query) => query.meta?.live !== false });

/** Long-polls the server, and refreshes the queries after any process changes the database. It never returns. */
export async function followChanges(queries: QueryClient) {
  let after = -1;
  let failures = 0;
  for (;;) {
    // A hidden tab does not poll, because a browser allows only six connections to one server.
    while (document.hidden)
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    let pause = pauseAfterChange;
    try {
      const poll = api.GET("/api/changes", { params: { query: { after } } });
      // A 404 means that a lab session has begun. The reload takes the researcher's data off the screen.
      if ((await poll).response.status === 404 && after !== -1) location.reload();
      const { cursor } = await ask(poll);
      failures = 0;
      setAnswering(true);
      if (cursor !== after) {
        // Wait for requests in flight first. They may be older than the change, and a refresh would only reuse them.
        const reading = queries.getQueryCache().findAll({ predicate: (query) => query.meta?.live !== false });
        await Promise.allSettled(reading.map((query) => query.promise));
        const began = performance.now();
        await refresh(queries);
        // A running experiment writes all the time.
        // The slower a refresh is, the longer the pause, so that refreshes do not slow the experiment or the page.
        pause = Math.min(Math.max(pause, 10 * (performance.now() - began)), longestPause);
      }
      after = cursor;
    } catch (error) {
      // A server that was started again has another token, so it refuses this page.
      const isGone = !(error instanceof Refusal) || error.status === 401;
      // One failure is not enough, since leaving the page also cuts the request.
      failures += 1;
      if (failures > 1) {
        setAnswering(!isGone);
        pause = pauseAfterFailure;
      }
      after = Math.min(after, 0); // no cursor is 0, so the next poll is answered at once
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
