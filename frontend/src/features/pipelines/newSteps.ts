/** The building blocks that the composer offers at a place. `wiring.ts` connects the chosen one to the other steps. */

import { Bot, type LucideIcon, SearchCheck } from "lucide-react";
import { words } from "@/components/format";
import { same } from "@/components/same";
import { kinds } from "@/components/track/kinds";
import { namesIn, type Rewrite, reading, rewriteValue } from "./expressions";
import type { Outline } from "./Outline";
import { flatten, type Keys, listOf, type Place, textOf } from "./steps";
import { ancestorsOf, isReview, type Surroundings, surroundingsOf, workLabel } from "./surroundings";

/** What a block hands on, and the expression that reads it. */
export type BlockOutput =
  | { kind: "revision" | "advice" | "value"; expression: string }
  | { kind: "findings"; expression: string; passes: string };

export type NewStep = {
  label: string;
  about: string;
  mark: LucideIcon;
  step: Keys;
  gives?: BlockOutput;
  /** It can be a member of a team. */
  member?: boolean;
  /** Why it cannot stand at this place. */
  obstacle?: string;
};

export function freeName(all: { name: string }[], wanted: string): string {
  let name = wanted;
  for (let n = 2; all.some((step) => step.name === name); n++) name = `${wanted}_${n}`;
  return name;
}

const maxTeamLevels = 3;
// The blocks are offered to every pipeline, so their words must suit any subject.
export const answerInstructions = "Give your answer in a few sentences.";
const revisionInstructions =
  "Improve the work so far, and give all of it. Use any findings or suggestions that you are given, and keep what is sound.";

const findingsOf = (reviewer: string): BlockOutput => ({
  kind: "findings",
  expression: `${reviewer}.findings`,
  passes: `none(${reviewer}.findings, .severity != "minor")`,
});

/** Lists the steps that can be added at a place. */
export function newSteps(outline: Outline, place: Place): NewStep[] {
  const around = surroundingsOf(outline, place);
  const blocks = [...ownBlocks(outline, place, around), ...libraryBlocks(outline, around)];
  if (place.parent?.kind !== "team") return blocks;
  // A member hands its work to its lead alone.
  return blocks.filter(({ member }) => member).map((block) => ({ ...block, gives: undefined }));
}

/** Returns the block "New agent", under the name for one that is added to read another block. */
export const joinerAt = (outline: Outline, place: Place) =>
  ownBlocks(outline, place, surroundingsOf(outline, place), "joiner")[0];

const profileIn = (outline: Outline, { before }: Surroundings) =>
  before.find((step) => outline.outputOf(step) === "profile")?.name;

/** Reports whether a new writer would be the last to work on the result, so that it must revise it. */
const isLastWriter = (outline: Outline, { work, reader, after }: Surroundings) =>
  Boolean(work && !reader) &&
  (work?.isResult || after.some((step) => namesIn(outline.keysOf(step)).includes(work?.expression ?? "")));

function ownBlocks(outline: Outline, place: Place, around: Surroundings, agentName = "new_agent"): NewStep[] {
  const { work, review } = around;
  const profile = profileIn(outline, around);
  const isMember = place.parent?.kind === "team";
  const revised = !isMember && isLastWriter(outline, around) ? work : undefined;
  // A new agent avoids the names of the library's agents, because it would inherit their keys.
  const free = (wanted: string) => freeName([...outline.all, ...(outline.known.agents ?? [])], wanted);
  const described = (description: string) => (isMember ? { description } : {});
  const readsOf = (subject = work) => (subject ? ["persona", subject.expression] : ["persona"]);

  const textAgent = (name: string, instructions = answerInstructions) => ({
    agent: name,
    instructions,
    reads: readsOf(),
  });
  const revising = (draft = revised?.expression) => ({
    reads: ["persona", ...(profile && profile !== draft ? [profile] : []), { label: workLabel, value: draft }],
    output: revised?.output,
  });
  const writer = (name: string) =>
    revised ? { ...textAgent(name, revisionInstructions), ...revising() } : textAgent(name);
  const writing = (name: string): BlockOutput => ({ kind: revised ? "revision" : "advice", expression: name });

  // With a profile and a plan to read, revisers and reviewers get computed answers, and can be tried with no model.
  function reviser(name: string) {
    if (!revised) {
      const reads = [...readsOf(), { label: "your last draft", value: name }];
      return { ...textAgent(name, `${answerInstructions} If you have a last draft, improve it.`), reads };
    }
    const draft = firstChoiceOver(name, revised.expression);
    const computed = profile && revised.output === "plan" ? `draft(${profile}, nil, nil, ${draft})` : undefined;
    return { ...writer(name), ...revising(draft), computed };
  }
  const plan = profile && review.work?.output === "plan" && review.work.expression;
  const reviewer = (name: string, instructions: string, computed: string) => ({
    agent: name,
    instructions,
    reads: readsOf(review.work),
    output: "findings",
    computed: plan ? computed : undefined,
  });
  const doubt = `doubt(persona, ${profile}, ${plan})`;
  const nothingToReview = review.work ? undefined : "No step before this place makes anything to review";

  const member = (name: string, description: string) => ({
    ...textAgent(free(name), `You ${description}.`),
    description: `Can ${description}`,
  });
  const [agent, looped, lead, critic] = [free(agentName), free("reviser"), free("lead"), free("reviewer")];
  const [reviews, parallel, tool] = [free("reviews"), free("parallel"), free("computed")];
  const teamLevels = ancestorsOf(place).filter(({ kind }) => kind === "team").length;

  return [
    {
      label: "New agent",
      about: "A model with a prompt that you write",
      mark: Bot,
      member: true,
      step: { ...writer(agent), ...described("Gives an answer") },
      gives: writing(agent),
    },
    {
      label: "Reviewer",
      about: "An agent that lists faults in earlier work",
      mark: SearchCheck,
      member: true,
      step: { ...reviewer(critic, "Find what is wrong or missing in the work.", doubt), ...described("Finds faults") },
      gives: findingsOf(critic),
      obstacle: nothingToReview,
    },
    {
      label: "Two parallel reviewers",
      about: "They read at once, and their findings are merged",
      mark: kinds.parallel.mark,
      step: {
        name: reviews,
        thresholds: { critical: 0, major: 0 },
        parallel: [
          reviewer(
            free("fact_reviewer"),
            "Find figures and claims that are wrong, or that the persona does not support.",
            doubt,
          ),
          reviewer(free("risk_reviewer"), "Find risks that the work overlooks.", `attack(${profile}, ${plan})`),
        ],
      },
      gives: { kind: "findings", expression: `${reviews}.findings`, passes: `${reviews}.verdict == "pass"` },
      obstacle: nothingToReview,
    },
    {
      label: "Parallel",
      about: "Branches that run at once and cannot see each other",
      mark: kinds.parallel.mark,
      step: { name: parallel, parallel: [textAgent(free("first_branch")), textAgent(free("second_branch"))] },
      gives: { kind: "advice", expression: `${parallel}.reports` },
    },
    {
      label: "Loop",
      about: "Repeats its steps until a condition holds",
      mark: kinds.loop.mark,
      step: { name: free("loop"), max: 3, loop: [reviser(looped)] },
      gives: writing(looped),
    },
    {
      label: "Team",
      about: "A lead picks members, gives them tasks and sums up",
      mark: kinds.team.mark,
      member: true,
      step: {
        team: lead,
        description: "Leads a team",
        instructions: `Give tasks to the members that are needed, and ${revised ? "use their answers to improve the work so far" : "sum up their work"}.`,
        ...(revised ? revising() : { reads: readsOf() }),
        members: [
          member("analyst", "set out the facts that matter"),
          member("proposer", "propose an answer, with reasons"),
        ],
      },
      gives: writing(lead),
      obstacle: teamLevels >= maxTeamLevels ? `Teams nest at most ${maxTeamLevels} levels deep` : undefined,
    },
    {
      label: "Approval",
      about: "The run waits until a person answers",
      mark: kinds.approval.mark,
      step: { name: free("approval"), approval: "Is this fit to go on?" },
    },
    {
      label: "Tool",
      about: "Code computes a value, with no model",
      mark: kinds.tool.mark,
      // A tool of finance would give a pipeline on another subject the shared prompts for finance.
      step: { name: tool, tool: profile ? `figures(${profile})` : "len(persona)" },
      gives: { kind: "value", expression: tool },
    },
    {
      label: "Sequence",
      about: "Groups steps, to skip or retry them together",
      mark: kinds.sequence.mark,
      step: { name: free("sequence"), sequence: [writer(agent)] },
      gives: writing(agent),
    },
  ];
}

/** Returns the expression that gives a step's output, or else, if the step did not run, another value. */
export const firstChoiceOver = (name: string, other: string) =>
  /^(?:[\p{L}\p{N}_.(), ]|\?\?)+$/u.test(other) ? `${name} ?? ${other}` : `${name} ?? (${other})`;

/** Offers the library's agents. Where one reads a step by a name that is not there, it reads a step of that kind. */
function libraryBlocks(outline: Outline, around: Surroundings): NewStep[] {
  const agents = outline.known.agents ?? [];
  // The library's reviewers read a plan under the name author, which is no agent of the library.
  const outputs = new Map([["author", "plan"], ...agents.map(({ name, output }) => [name, output] as const)]);
  const readable = [...around.before, ...flatten(around.loop?.steps ?? [])].map(({ name }) => name);
  // A step may read an agent that the pipeline lacks. A new step that comes too late for it must not take that name.
  const lacked = outline.all
    .filter((step) => !around.after.includes(step))
    .flatMap((step) => listOf(outline.keysOf(step).may_lack).map((name) => ({ name: textOf(name) })));

  return agents.flatMap(({ name: agent, description, output }): NewStep | [] => {
    const keys = outline.definitionOf(agent);
    if (keys.computed_tasks) return []; // it leads a team, and is no step by itself
    const name = freeName([...outline.all, ...lacked], agent);
    const reviews = isReview(keys.output);
    const work = reviews ? around.review.work : around.work;
    const step: Keys = { agent, name: name === agent ? undefined : name };
    if (keys.reads == null) step.reads = work ? ["persona", work.expression] : ["persona"];

    const readInstead = (rewrite: Rewrite) => {
      for (const [key, value] of Object.entries({ ...keys, ...step })) {
        const next = key === "may_lack" ? value : rewriteValue(key, value, rewrite);
        if (!same(next, value)) step[key] = next;
      }
    };
    let obstacle: string | undefined;
    for (const read of namesIn(keys).filter((read) => outputs.has(read) || outline.named(read))) {
      const wanted = outputs.get(read);
      const isLatest = reviews && wanted === "plan" && work?.output === wanted;
      const standIn = isLatest
        ? work.expression
        : around.before.find((it) => wanted && outline.outputOf(it) === wanted)?.name;
      const mayLack = listOf(keys.may_lack).map(textOf).includes(read) && !outline.named(read);
      if (readable.includes(read) && !isLatest) continue;
      if (standIn) readInstead(reading(read, standIn));
      else if (!mayLack) obstacle ??= `It needs ${wanted ? `a ${wanted}` : read} from a step before this place`;
    }

    const revises = output && output === work?.output && isLastWriter(outline, around);
    const gives: BlockOutput = reviews ? findingsOf(name) : { kind: revises ? "revision" : "advice", expression: name };
    const about = description ?? "From the library";
    return { label: words(agent), about, mark: Bot, member: Boolean(description), step, gives, obstacle };
  });
}
