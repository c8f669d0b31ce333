import { ChevronDown } from "lucide-react";
import { plural, words } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { Field, Select } from "@/components/ui/Field";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { AgentParts } from "./AgentParts";
import { arrangements } from "./arranging";
import { ConditionBuilder, ExpressionInput } from "./ConditionBuilder";
import { useComposing } from "./composing";
import { Faults } from "./Faults";
import { Captioned, type Editable, FlagField, NameInput, NumberField, Part, TextField } from "./fields";
import { Outline } from "./Outline";
import { RuleList } from "./RuleList";
import { renameStep } from "./renaming";
import { SkipRules } from "./SkipRules";
import { isOn, keysIn, listOf, placeOf, type Step, textOf } from "./steps";
import { isReview } from "./surroundings";

const keyNames = (key: string) =>
  key.replace(/Arrow(\w+)/, (_, way: string) => ({ Up: "↑", Down: "↓", Left: "←" })[way] ?? "→");

export function StepPanel({ step }: { step: Step }) {
  const composition = useComposing();
  const { all, known, change, setKey, problems, warnings, detail, check } = composition;
  const own: Editable = { keys: step.keys, set: (key, value) => setKey(step, key, value) };
  const [rules, checks] = [listOf(step.keys.skip_if).length, listOf(step.keys.must).length];
  const facts = [...(detail?.facts_after ?? []), ...(detail?.facts ?? [])];
  const whyNotNamed = (name: string) => {
    if (all.some((other) => other.name === name)) return `Another step is named ${name}.`;
    return check.data?.reserved?.includes(name) ? `In an expression, ${name} means something else.` : undefined;
  };

  return (
    <div>
      <div className="flex flex-col gap-3 pb-3">
        <div className="flex items-start gap-2">
          <Field label={`${words(step.kind)} name`} className="grow">
            <NameInput
              value={step.name}
              whyNot={whyNotNamed}
              onCommit={(name) => change((document) => renameStep(document, known, step, name))}
            />
          </Field>
          <Menu
            trigger={
              <Button className="mt-5.5">
                Move or remove <ChevronDown />
              </Button>
            }
          >
            {arrangements(composition, step).map(({ label, key, act }) => (
              <MenuItem key={label} onSelect={act}>
                <span className="flex justify-between gap-6">
                  {label} <kbd className="font-sans text-xs text-muted">{key && keyNames(key)}</kbd>
                </span>
              </MenuItem>
            ))}
          </Menu>
        </div>
        <Faults problems={problems.filter((problem) => problem.step === step.name)} />
        <Faults kind="Warnings" problems={warnings.filter((warning) => warning.step === step.name)} />
        <KindFields step={step} own={own} />
      </div>
      <Part title="Skip rules" now={rules > 0 ? plural(rules, "rule") : "never skipped"} startOpen={rules > 0}>
        <SkipRules step={step} />
        <TextField of={own} name="reason" label="The reason that a run records when it is called" />
      </Part>
      {(step.kind === "agent" || step.kind === "team") && <AgentParts step={step} />}
      <Part title="Checks" now={checks > 0 ? plural(checks, "check") : "none"}>
        <p className="text-muted">The step fails unless each check holds for its output.</p>
        <RuleList
          noun="check"
          value={step.keys.must}
          onChange={(must) => own.set("must", must)}
          facts={facts}
          tools={check.data?.tools}
        />
      </Part>
      <Part title="If it fails" now={isOn(step.keys.optional) ? "the run goes on" : "the run ends"}>
        <FlagField of={own} name="required" label="Required: no rule can skip it" />
        <FlagField of={own} name="optional" label="Optional: the run goes on if it fails" />
        {step.kind !== "approval" && <NumberField of={own} name="retries" label="Further attempts" placeholder="0" />}
      </Part>
    </div>
  );
}

/** Edits the keys that only this kind of step has. */
function KindFields({ step, own }: { step: Step; own: Editable }) {
  const { detail, check, steps, root, known } = useComposing();
  const tools = check.data?.tools;
  switch (step.kind) {
    case "tool":
      return (
        <Captioned caption="What to compute; tools and facts are offered as you type">
          <ExpressionInput
            label="What to compute"
            value={textOf(own.keys.tool)}
            onChange={(tool) => own.set("tool", tool)}
            facts={detail?.facts ?? []}
            tools={tools}
          />
        </Captioned>
      );
    case "loop": {
      const facts = [
        ...(detail?.facts_after ?? []).filter((fact) => fact.step !== step.name),
        ...(detail?.facts ?? []),
      ];
      return (
        <>
          <Captioned caption="Repeat until">
            <ConditionBuilder
              label="Repeat until"
              value={textOf(own.keys.until)}
              onChange={(until) => own.set("until", until || undefined)}
              facts={facts}
              tools={tools}
            />
          </Captioned>
          <NumberField
            of={own}
            name="max"
            label="Most rounds"
            placeholder="3"
            hint="It also ends when a round changes nothing."
          />
        </>
      );
    }
    case "parallel": {
      const outline = new Outline(root, known);
      return step.steps.some((branch) => isReview(outline.outputOf(branch))) && <ReviewThresholds own={own} />;
    }
    case "team":
      return (
        <>
          <TextField of={own} name="goal" label="What the lead is asked for" />
          <div className="grid grid-cols-3 gap-3">
            <NumberField of={own} name="max_tasks" label="Most tasks" placeholder="8" />
            <NumberField of={own} name="send_backs" label="Send-backs" placeholder="1" />
            <NumberField of={own} name="specialists" label="New specialists" placeholder="0" />
          </div>
          <FlagField of={own} name="escalate" label="A person decides on work that the lead does not accept" />
        </>
      );
    case "approval":
      return (
        <>
          <TextField
            of={{ ...own, set: (key, question) => own.set(key, question ?? "") }}
            name="approval"
            label="The question for a person"
          />
          <Field label="Work that is sent back goes to">
            <Select
              value={textOf(own.keys.back_to)}
              onChange={(event) => own.set("back_to", event.target.value || undefined)}
            >
              <option value="">The step just before</option>
              {(step.parent?.steps ?? steps).slice(0, placeOf(step).index).map(({ id, name }) => (
                <option key={id}>{name}</option>
              ))}
            </Select>
          </Field>
        </>
      );
  }
}

function ReviewThresholds({ own }: { own: Editable }) {
  const keys = keysIn(own.keys.thresholds);
  const set = (severity: string, most: unknown) => {
    const next = { ...keys, [severity]: most };
    own.set("thresholds", Object.values(next).some((limit) => limit !== undefined) ? next : undefined);
  };
  return (
    <>
      <p className="text-muted">
        The reviewers' findings are merged. Limit how many of each severity are allowed, and the step gives a verdict of
        pass or revise, which a loop or a rule can read.
      </p>
      <div className="grid grid-cols-3 gap-3">
        {["critical", "major", "minor"].map((severity) => (
          <NumberField
            key={severity}
            of={{ keys, set }}
            name={severity}
            label={`${words(severity)}, at most`}
            placeholder="Any"
          />
        ))}
      </div>
      <NumberField
        of={own}
        name="agreement"
        label="Reviewers who must raise a finding for it to count"
        placeholder="1"
      />
    </>
  );
}
