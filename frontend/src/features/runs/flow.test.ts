import fc from "fast-check";
import { expect, test } from "vitest";
import { layOut, type Route, runsIn, selects } from "./flow";

const route: fc.Arbitrary<Route> = fc.record({
  pipeline: fc.constantFrom("sequential", "hierarchical"),
  skipped: fc.subarray(["strategist", "checker"]),
  status: fc.constantFrom("succeeded", "failed"),
  runs: fc.integer({ min: 1, max: 10_000 }),
});

test("each column counts every run once, its nodes do not overlap, and a node's filter finds its runs", () => {
  fc.assert(
    fc.property(fc.array(route, { minLength: 1 }), (routes) => {
      const { nodes, height } = layOut(routes);
      for (const stage of [0, 1, 2]) {
        let [runs, bottom] = [0, 0];
        for (const node of nodes.filter((node) => node.stage === stage)) {
          expect(runsIn(routes.filter((route) => selects(node.filter, route)))).toBe(node.runs);
          expect(node.top).toBeGreaterThanOrEqual(bottom);
          runs += node.runs;
          bottom = node.top + node.height;
        }
        expect(runs).toBe(runsIn(routes));
        expect(bottom).toBeLessThanOrEqual(height + 1e-9);
      }
    }),
  );
});
