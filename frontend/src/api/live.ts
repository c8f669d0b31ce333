import type { QueryClient } from "@tanstack/react-query";
import { api, ask } from "./client";

const pauseAfterChange = 150;
const longestPause = 1000;
const pauseAfterFailure = 2000;

/** Spread into a query whose answer the database cannot change, or that is costly to repeat. */
export const notLive = { meta: { live: false }, staleTime: Number.POSITIVE_INFINITY };

/** Spread into a query that only the database can change, so that opening a screen does not read it again. */
export const unlessCurrent = { staleTime: Number.POSITIVE_INFINITY };

/** Reads again whatever is on screen. */
export const refresh = (queries: QueryClient) =>
  queries.invalidateQueries({ predicate: (query) => query.meta?.live !== false });

/** Refreshes after each change to the database, whichever process made it. It never returns. */
export async function followChanges(queries: QueryClient) {
  let after = -1;
  for (;;) {
    // A browser gives one server six connections, which the polls of hidden tabs would use up.
    while (document.hidden)
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    let pause = pauseAfterChange;
    try {
      const poll = api.GET("/api/changes", { params: { query: { after } } });
      // A lab session has begun, and this tab must not keep the researcher's data on screen.
      if ((await poll).response.status === 404 && after !== -1) location.reload();
      const { cursor } = await ask(poll);
      if (cursor !== after) {
        // A first read that is still in flight may predate the change, and a refresh would only join it.
        const reading = queries.getQueryCache().findAll({ predicate: (query) => query.meta?.live !== false });
        await Promise.allSettled(reading.map((query) => query.promise));
        const began = performance.now();
        await refresh(queries);
        // An experiment writes without end, and a screen that is slow to read must leave it and the user their time.
        pause = Math.min(Math.max(pause, 10 * (performance.now() - began)), longestPause);
      }
      after = cursor;
    } catch {
      pause = pauseAfterFailure;
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
