import { Bot, type LucideIcon, SearchCheck } from "lucide-react";
import type { Schemas } from "@/api/client";
import { words } from "@/components/format";
import { kinds } from "@/components/track/kinds";
import { type Place, placeOf, type Step } from "./steps";

export type NewStep = { label: string; about: string; mark: LucideIcon; step: unknown; member?: boolean };

export function freeName(all: { name: string }[], wanted: string): string {
  let name = wanted;
  for (let n = 2; all.some((step) => step.name === name); n++) name = `${wanted}_${n}`;
  return name;
}

/** Returns the steps with an output that are sure to have run before a place, nearest first. */
function earlier(steps: Step[], { parent, index }: Place): Step[] {
  const inSeries = !parent || kinds[parent.kind].layout !== "branches";
  const before = inSeries ? (parent?.steps ?? steps).slice(0, index).toReversed() : [];
  return [...before, ...(parent ? earlier(steps, placeOf(parent)) : [])].filter(({ kind }) =>
    ["agent", "tool", "team"].includes(kind),
  );
}

type PipelineContext = { steps: Step[]; all: Step[]; result: string; agents: Schemas["PipelineOffer"][] };

/** Lists the steps that can be added at a place. Each is valid as it stands, and reads the likeliest earlier step. */
export function newSteps({ steps, all, result, agents }: PipelineContext, place: Place): NewStep[] {
  const before = earlier(steps, place);
  const subject = (before.find(({ name }) => name === result) ?? before[0])?.name;
  const reads = subject ? ["persona", subject] : ["persona"];
  // A new agent avoids the names of the library's agents, because it would inherit their keys.
  const free = (wanted: string) => freeName([...all, ...agents], wanted);
  const described = (description: string) => (place.parent?.kind === "team" ? { description } : {});

  const writer = (name: string, instructions: string) => ({ agent: free(name), instructions, reads });
  // If earlier steps give a profile and a plan, a reviewer gets a computed answer, so it can be tried without a model.
  const outputOf = ({ keys, name }: Step) =>
    keys.output ?? agents.find((agent) => agent.name === (keys.agent ?? name))?.output;
  const profile = before.find((step) => outputOf(step) === "profile")?.name;
  const computable = profile && before.some((step) => step.name === subject && outputOf(step) === "plan");
  const doubtExpression = `doubt(persona, ${profile}, ${subject})`;
  const attackExpression = `attack(${profile}, ${subject})`;
  const reviewer = (name: string, instructions: string, computed: string) => ({
    ...writer(name, instructions),
    output: "findings",
    ...(computable && { computed }),
  });
  const member = (name: string, description: string) => ({
    ...writer(name, `You ${description}.`),
    description: `Can ${description}`,
  });
  const adviceInstructions = "Give this household your advice in a few sentences.";
  const choices: NewStep[] = [
    {
      label: "New agent",
      about: "A model with a prompt that you write",
      mark: Bot,
      member: true,
      step: { ...writer("new_agent", adviceInstructions), ...described("Gives advice") },
    },
    {
      label: "Reviewer",
      about: "An agent that lists faults in earlier work",
      mark: SearchCheck,
      member: true,
      step: {
        ...reviewer("reviewer", "Find what is wrong or missing in the work.", doubtExpression),
        ...described("Finds faults"),
      },
    },
    {
      label: "Two parallel reviewers",
      about: "They read at once, and their findings are merged",
      mark: kinds.parallel.mark,
      step: {
        name: free("reviews"),
        parallel: [
          reviewer(
            "fact_reviewer",
            "Find figures and claims that are wrong, or that the persona does not support.",
            doubtExpression,
          ),
          reviewer("risk_reviewer", "Find risks to this household that the work overlooks.", attackExpression),
        ],
      },
    },
    {
      label: "Parallel",
      about: "Branches that run at once and cannot see each other",
      mark: kinds.parallel.mark,
      step: {
        name: free("parallel"),
        parallel: [writer("first_branch", adviceInstructions), writer("second_branch", adviceInstructions)],
      },
    },
    {
      label: "Loop",
      about: "Repeats its steps until a condition holds",
      mark: kinds.loop.mark,
      step: { name: free("loop"), max: 3, loop: [writer("reviser", "Improve the work.")] },
    },
    {
      label: "Team",
      about: "A lead picks members, gives them tasks and sums up",
      mark: kinds.team.mark,
      member: true,
      step: {
        team: free("lead"),
        description: "Leads a team of advisers",
        instructions: "Give tasks to the members that this household needs, and sum up their work.",
        reads,
        members: [
          member("debt_adviser", "advise on paying off debt"),
          member("savings_adviser", "advise on saving and investing"),
        ],
      },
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
      step: { name: free("computed"), tool: "figures(read_profile(persona))" },
    },
    {
      label: "Sequence",
      about: "Groups steps, to skip or retry them together",
      mark: kinds.sequence.mark,
      step: { name: free("sequence"), sequence: [writer("new_agent", adviceInstructions)] },
    },
    ...agents.map(({ name, description }) => ({
      label: words(name),
      about: description ?? "From the library",
      mark: Bot,
      member: true,
      step: { agent: name, name: freeName(all, name) === name ? undefined : freeName(all, name) },
    })),
  ];
  return choices.filter(({ member }) => member || place.parent?.kind !== "team");
}
