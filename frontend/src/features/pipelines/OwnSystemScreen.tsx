import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Plus, X } from "lucide-react";
import { api, ask } from "@/api/client";
import { Button } from "@/components/ui/Button";
import { useDraft } from "@/components/ui/draft";
import { Checkbox, Field, Form, Input, Select, Textarea } from "@/components/ui/Field";
import { ErrorNotice } from "@/components/ui/Notice";
import { Page, Section } from "@/components/ui/Page";
import { useToast } from "@/components/ui/Toast";
import { BackToPipelines } from "./FileBar";
import { createOwnPipelines, type OwnAgent, type OwnSystem } from "./ownPipelines";

const start: OwnSystem = {
  name: "mine",
  agents: ["Profiler", "Strategist", "Optimizer", "Checker"].map((name, key) => ({
    key,
    name,
    prompt: "",
    getsHeuristics: key < 2,
  })),
  heuristics: "",
  plan: 2,
  skipped: 1,
  minHeuristics: 3,
};

const draft = "own prompts";

export function OwnSystemScreen() {
  const [system, setSystem] = useDraft(draft, start);
  const [navigate, toast] = [useNavigate(), useToast()];
  const set = (change: Partial<OwnSystem>) => setSystem({ ...system, ...change });
  const { agents, plan, skipped } = system;
  const create = useMutation({
    mutationFn: async () => {
      if (plan === skipped)
        throw new Error("The agent that gives the plan cannot be the one that is skipped. Choose another.");
      const { agents } = await ask(api.POST("/api/drafts/check", { body: { name: "new", text: "" } }));
      return createOwnPipelines(system, agents ?? []);
    },
    onSuccess: ({ skipping, sequential }) => {
      toast({ text: `Made ${skipping} and ${sequential}. Try this one, then compare the two.` });
      return navigate({ to: "/pipelines/$name", params: { name: skipping } });
    },
  });
  const picker = (label: string, key: "plan" | "skipped") => (
    <Field label={label}>
      <Select value={system[key]} onChange={(event) => set({ [key]: Number(event.target.value) })}>
        {agents.slice(1).map((agent) => (
          <option key={agent.key} value={agent.key}>
            {agent.name}
          </option>
        ))}
      </Select>
    </Field>
  );

  return (
    <Page
      name="Bring your own prompts"
      above={<BackToPipelines />}
      headline="Paste your prompts, and they are sent word for word"
      lead="You get two pipelines to compare: one calls every agent, and one skips an agent by rules. No prompt of Turnout's and no computed figure is added."
    >
      <Form draft={draft} onSubmit={() => create.mutateAsync()} className="flex flex-col gap-6">
        <Section
          title="Your agents, in order"
          lead="Each is sent the persona and the answers of those before it."
          actions={
            <Button
              icon={Plus}
              onClick={() =>
                set({
                  agents: [
                    ...agents,
                    { key: Date.now(), name: `Agent ${agents.length + 1}`, prompt: "", getsHeuristics: false },
                  ],
                })
              }
            >
              Add an agent
            </Button>
          }
        >
          <div className="grid gap-4 md:grid-cols-2">
            {agents.map((agent, i) => (
              <AgentFields
                key={agent.key}
                agent={agent}
                number={i + 1}
                onChange={(change) => set({ agents: agents.with(i, { ...agent, ...change }) })}
                onRemove={
                  i > 0 && agent.key !== plan && agent.key !== skipped
                    ? () => set({ agents: agents.toSpliced(i, 1) })
                    : undefined
                }
              />
            ))}
          </div>
        </Section>
        <Section title="Your heuristics" lead="Any prose. It follows the prompt of each agent that you ticked above.">
          <Textarea
            aria-label="Heuristics document"
            rows={6}
            value={system.heuristics}
            onChange={(event) => set({ heuristics: event.target.value })}
          />
        </Section>
        <Section
          title="The plan, and the skip"
          lead="The first agent answers in four fields: its own text, early retirement, gig work, and the heuristics that it finds to apply. The skip rules read the last three. The others answer in free text. You can change all of this afterwards."
        >
          <div className="grid gap-4 sm:grid-cols-2">
            {picker("Whose answer counts as the plan", "plan")}
            {picker("Who may be skipped", "skipped")}
            <Field label="Skip when fewer heuristics apply than">
              <Input
                type="number"
                min={1}
                required
                defaultValue={system.minHeuristics}
                onChange={(event) => set({ minHeuristics: event.target.valueAsNumber })}
              />
            </Field>
            <Field label="A name for your system">
              <Input
                required
                maxLength={30}
                value={system.name}
                onChange={(event) => set({ name: event.target.value })}
              />
            </Field>
          </div>
        </Section>
        <ErrorNotice error={create.error} />
        <Button type="submit" look="primary" busy={create.isPending} className="self-end">
          Make the two pipelines
        </Button>
      </Form>
    </Page>
  );
}

type AgentProps = {
  agent: OwnAgent;
  number: number;
  onChange: (change: Partial<OwnAgent>) => void;
  onRemove?: () => void;
};

function AgentFields({ agent, number, onChange, onRemove }: AgentProps) {
  return (
    <fieldset aria-label={`Agent ${number}`} className="flex flex-col gap-2 rounded-lg bg-sunken p-3">
      <div className="flex items-center gap-2">
        <span className="shrink-0 font-semibold text-muted">{number}</span>
        <Input
          aria-label="Name"
          required
          maxLength={30}
          value={agent.name}
          onChange={(event) => onChange({ name: event.target.value })}
        />
        {onRemove && <Button look="quiet" icon={X} aria-label={`Remove ${agent.name}`} onClick={onRemove} />}
      </div>
      <Textarea
        aria-label={`Prompt of ${agent.name}`}
        placeholder="Paste its prompt"
        required
        rows={4}
        value={agent.prompt}
        onChange={(event) => onChange({ prompt: event.target.value })}
      />
      <Checkbox checked={agent.getsHeuristics} onChange={(event) => onChange({ getsHeuristics: event.target.checked })}>
        Send it the heuristics too
      </Checkbox>
    </fieldset>
  );
}
