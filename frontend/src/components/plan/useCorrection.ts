import { api, ask } from "@/api/client";
import { byId, forkRun, type Run, useStartRun } from "@/api/runs";
import type { Profile } from "./facts";

const checkEvery = 40;
const checks = 50;

/** Forks a run with a corrected profile. A refused correction leaves no run, so the form can be mended. */
export function useCorrection(id: string, step: string, onCorrected: (fork: Run) => unknown) {
  return useStartRun(async (edits: Partial<Profile>) => {
    let fork = await forkRun(id, { edits: { [step]: edits } });
    const profiling = () => fork.steps.findLast(({ name }) => name === step);
    // The engine judges an edit when it comes to the step, which is at once: its call is in the journal.
    for (let i = 0; i < checks && fork.status === "running" && !profiling()?.edited; i++) {
      await new Promise((resolve) => setTimeout(resolve, checkEvery));
      fork = await ask(api.GET("/api/runs/{id}", byId(fork.id)));
    }
    if (fork.status !== "failed" || profiling()?.status !== "failed") return fork;
    await ask(api.DELETE("/api/runs/{id}", byId(fork.id)));
    throw new Error(profiling()?.error);
  }, onCorrected);
}
