import { pipelineAt } from "@/api/app";
/** Turns a researcher's own prompts into two pipelines that differ only in their skip rules. */

import { stringify } from "yaml";
import { identifier } from "./fields";
import { freeName } from "./newSteps";
import { fieldTypes, objectWith } from "./OutputPart";
import { addDocument, addPipeline } from "./queries";
import { writeOptions } from "./yamlEdit";

export type OwnAgent = { key: number; name: string; prompt: string; getsHeuristics: boolean };

export type OwnSystem = {
  name: string;
  agents: OwnAgent[];
  heuristics: string;
  plan: number;
  skipped: number;
  minHeuristics: number;
};

const profile = objectWith({
  profile: { ...fieldTypes.Text, description: "Your whole answer" },
  fire_goal: { ...fieldTypes["Yes, no or unknown"], description: "The household aims to retire early" },
  gig_worker: { ...fieldTypes["Yes, no or unknown"], description: "Freelance or gig work is the main income" },
  applicable_heuristics: { ...fieldTypes["List of texts"], description: "The names of the heuristics that apply" },
});

const skipRules = (profiler: string, minHeuristics: number) => [
  { when: `${profiler}.fire_goal`, reason: "Aims to retire early" },
  { when: `${profiler}.gig_worker`, reason: "Freelance or gig worker" },
  {
    when: `len(${profiler}.applicable_heuristics) < ${minHeuristics}`,
    reason: `Fewer than ${minHeuristics} heuristics apply`,
  },
];

/**
 * Stores the prompts as documents and creates both pipelines. Both name the same documents, so an edit reaches both.
 * `reserved` lists the library's agents. A new agent avoids their names, or it would inherit their keys.
 */
export async function createOwnPipelines(
  system: OwnSystem,
  reserved: { name: string }[],
): Promise<{ skipping: string; sequential: string }> {
  const heuristics =
    system.heuristics.trim() && (await addDocument(`${system.name}-heuristics`, system.heuristics)).path;
  const steps: { name: string; key: number; keys: object }[] = [];
  for (const agent of system.agents) {
    const name = freeName(steps, identifier(agent.name.toLowerCase()));
    const id = freeName(reserved, name);
    const keys = {
      agent: id,
      name: id === name ? undefined : name,
      prompt: (await addDocument(`${system.name}-${name}`, agent.prompt)).path,
      documents: heuristics && agent.getsHeuristics ? [heuristics] : undefined,
      reads: ["persona", ...steps.map((earlier) => earlier.name)],
      output: steps.length === 0 ? profile : undefined,
    };
    steps.push({ name, key: agent.key, keys });
  }

  const add = async (name: string, description: string, rules?: object[]) => {
    const pipeline = {
      name: "new",
      description,
      stack: false,
      result: steps.find(({ key }) => key === system.plan)?.name,
      steps: steps.map(({ key, keys }) => ({ ...keys, skip_if: key === system.skipped ? rules : undefined })),
    };
    return pipelineAt(
      (await addPipeline(name, stringify(pipeline, { ...writeOptions, aliasDuplicateObjects: false }))).path,
    );
  };
  return {
    sequential: await add(`${system.name}-sequential`, "Your own prompts, each called for every persona."),
    skipping: await add(
      `${system.name}-skipping`,
      "Your own prompts, with one agent skipped by your rules.",
      skipRules(steps[0]?.name ?? "", system.minHeuristics),
    ),
  };
}
