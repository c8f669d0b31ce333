import type { Schemas } from "@/api/client";
import { amount, count, plural, range, signed, words } from "@/components/format";
import { Disclosure } from "@/components/ui/Disclosure";
import { Notice } from "@/components/ui/Notice";
import { Section } from "@/components/ui/Page";
import { Empty } from "@/components/ui/States";
import { AddControl, lackingControls } from "./AddControl";
import { Charts } from "./Charts";
import { FindRule } from "./FindRule";
import { measureOf, named } from "./measures";
import type { Comparison } from "./queries";
import { Routes } from "./Routes";
import { Noted, Table } from "./Table";

type Props = { comparison: Comparison };

export function Rules({ comparison }: Props) {
  if (comparison.rules.length === 0) {
    const why = comparison.experiment.made_elsewhere
      ? "These results were made elsewhere, so Turnout does not know the rules that routed them."
      : "None of these pipelines has a rule that skips a step.";
    return <Empty title="No rules to weigh">{why}</Empty>;
  }
  const lacksControl = !comparison.experiment.imported && lackingControls(comparison).length > 0;
  const mixed = comparison.cautions.filter(({ kind }) => kind === "other_steps");
  return (
    <div className="flex flex-col gap-6">
      {mixed.length > 0 && (
        <Notice tone="warn" title="These figures are not the rules' alone">
          {mixed.map(({ message }) => message).join("\n")}
        </Notice>
      )}
      <Charts comparison={comparison} names={["rules"]} />
      <RuleTable comparison={comparison} />
      <FindRule comparison={comparison} />
      <Routes routing={comparison.routing} />
      <Charts comparison={comparison} names={["thresholds"]} />
      {comparison.thresholds ? (
        <OtherRules comparison={comparison} thresholds={comparison.thresholds} />
      ) : (
        <Notice
          title="What would another rule have done?"
          actions={lacksControl && <AddControl comparison={comparison} />}
        >
          {lacksControl
            ? "An experiment with both sequential and always-skip answers that for any rule or threshold."
            : "To find out, measure quality, and compare a pipeline that always calls the step with one that skips it if true."}
        </Notice>
      )}
    </div>
  );
}

function RuleTable({ comparison }: Props) {
  const effort = measureOf(comparison, comparison.effort);
  const quality = measureOf(comparison, comparison.quality);
  const rows = comparison.rules.map((rule, i) => {
    const change = rule.differences.find(({ measure }) => measure === quality.name);
    const facts = [
      rule.held > rule.alone && `${count(rule.alone)} alone`,
      rule.unknown && `${count(rule.unknown)} unknown`,
    ];
    const untested = rule.held === 0 ? "never held" : "nothing to compare";
    return {
      key: String(i),
      name: (
        <Noted note={`${rule.pipeline} skips ${rule.step}${rule.against ? `; beside ${rule.against}` : ""}`}>
          {!rule.reason.includes("{{") && <span className="block">{rule.reason}</span>}
          <code>{rule.when}</code>
        </Noted>
      ),
      cells: [
        <Noted key="held" note={facts.filter(Boolean).join(", ")}>
          {count(rule.held)} of {count(rule.personas)}
        </Noted>,
        rule.differences.length > 0 ? amount(rule.net_saved, effort.unit) : untested,
        ...(comparison.quality
          ? [
              change ? (
                <Noted
                  key="change"
                  note={`${change.ci_low == null ? "" : `${range(change.ci_low, change.ci_high, quality.unit)}; `}n = ${count(change.personas)}`}
                >
                  {signed(change.mean, quality.unit)}
                </Noted>
              ) : (
                untested
              ),
            ]
          : []),
      ],
    };
  });
  return (
    <Section
      title="Rule by rule"
      lead="Savings are totals, net of any router's calls. A persona counts under every rule that held for it."
    >
      <Table
        label="Rules"
        columns={[
          "Skip if",
          "Held for",
          `${effort.label} saved`,
          ...(comparison.quality ? [`Change in ${named(quality)}`] : []),
        ]}
        rows={rows}
      />
    </Section>
  );
}

function OtherRules({ comparison, thresholds }: Props & { thresholds: Schemas["ComparisonThresholds"] }) {
  const { unit } = measureOf(comparison, comparison.quality);
  const table = (label: string, policies: Schemas["ComparisonPolicy"][]) => (
    <Table
      label={label}
      columns={["Skip if", "Personas", "Skipped", "Saved", "Change in quality", "At random", "Edge over random"]}
      rows={policies.map((policy, i) => ({
        key: String(i),
        name: <code>{policy.label}</code>,
        cells: [
          count(policy.personas),
          amount(policy.skipped, "share"),
          amount(policy.saved, "share"),
          signed(policy.quality, unit),
          signed(policy.at_random, unit),
          range(policy.over_random?.low, policy.over_random?.high, unit),
        ],
      }))}
    />
  );
  return (
    <Section
      title="Each rule beside skipping at random"
      lead={`${words(thresholds.step)}, with and without, for ${plural(thresholds.personas, "persona")}. A rule that looks best here needs a new experiment to prove it. Add rules of your own under Your measures.`}
    >
      {table("Other rules", [...thresholds.rules, thresholds.always])}
      {thresholds.curves.map(({ value, points }) => (
        <Disclosure key={value} summary={`Each threshold of ${value}`}>
          {table(value, points)}
        </Disclosure>
      ))}
    </Section>
  );
}
