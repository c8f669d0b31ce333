import { useQuery } from "@tanstack/react-query";
import type { Schemas } from "@/api/client";
import { measuresQuery, type Run } from "@/api/runs";
import { amount, cost, count, duration, list, percent, plural, words } from "@/components/format";
import { Figure, Figures } from "@/components/ui/Figures";
import { Section } from "@/components/ui/Page";
import { ShareBar } from "@/components/ui/ShareBar";
import { Loaded } from "@/components/ui/States";
import { Swatch, seriesColor } from "@/components/ui/Swatch";

type Measures = Schemas["ComparisonRunMeasures"];

/** How the run's agents worked together. */
export function RunMeasures({ run }: { run: Run }) {
  const query = useQuery(measuresQuery(run.id));
  const timed = Boolean(run.usage.calls);
  return (
    <Loaded query={query}>
      {(measures) => (
        <div className="flex flex-col gap-6">
          <Coordination measures={measures} timed={timed} hasAudit={Boolean(run.audit)} />
          <Agents agents={measures.agents} timed={timed} />
        </div>
      )}
    </Loaded>
  );
}

/** `timed` is true if a model ran. Otherwise tokens and times mean nothing, and are not shown. */
type Timed = { timed: boolean };

function headline(share: number | null, timed: boolean) {
  if (share === null) return "The share of tokens that went to coordination is unknown";
  if (share === 0) return "No tokens went to coordination";
  return `${percent(share)} of the tokens ${timed ? "went" : "would go"} to coordination`;
}

function Coordination({ measures, timed, hasAudit }: Timed & { measures: Measures; hasAudit: boolean }) {
  const { severities, audited, handoff_bytes: bytes } = measures;
  const share = measures.coordination_share ?? measures.estimated_coordination_share;
  const parts = [
    { name: "Leads and routers", size: share ?? 0, color: seriesColor(1) },
    { name: "The work itself", size: 1 - (share ?? 0), color: seriesColor(0) },
  ];
  const found = ["critical", "major", "minor"].flatMap((name) =>
    severities?.[name] ? `${severities[name]} ${name}` : [],
  );
  return (
    <Section
      title={headline(share, timed)}
      lead={!timed && Boolean(share) && "No model ran, so this is an estimate from the size of each prompt and reply."}
    >
      {Boolean(share) && (
        <div>
          <ShareBar parts={parts} className="h-3" />
          <p className="mt-2 flex flex-wrap gap-x-5 text-xs text-muted">
            {parts.map(({ name, color }) => (
              <span key={name}>
                <Swatch color={color} /> {name}
              </span>
            ))}
          </p>
        </div>
      )}
      <Figures>
        <Figure label="Hand-offs" note={bytes !== null && `${count(Math.round(bytes))} bytes each, on average`}>
          {count(measures.handoffs)}
        </Figure>
        {timed && bytes !== null && (
          <Figure label="Mean wait at a hand-off">{duration(measures.handoff_seconds)}</Figure>
        )}
        {severities && (
          <Figure label="Findings" note={list(found)}>
            {count(measures.findings.length)}
          </Figure>
        )}
        {timed && found.length > 0 && (
          <Figure label="Mean time to a finding">{duration(measures.seconds_to_finding)}</Figure>
        )}
        {hasAudit && found.length > 0 && (
          <Figure label="Refuted by the audit" note={`It could check ${plural(audited.checkable, "finding")}`}>
            {amount(measures.refuted_share, "share")}
          </Figure>
        )}
        <Figure label="Challenges">{count(measures.challenges)}</Figure>
        {timed && <Figure label="Fallbacks">{count(measures.fallbacks)}</Figure>}
        {timed && <Figure label="Cached tokens">{count(measures.cached_tokens)}</Figure>}
      </Figures>
    </Section>
  );
}

function Agents({ agents, timed }: Timed & { agents: Measures["agents"] }) {
  const columns: Record<string, (agent: Measures["agents"][number]) => string> = {
    Called: ({ called }) => count(called),
    Succeeded: ({ succeeded }) => count(succeeded),
    Skipped: ({ skipped }) => count(skipped),
    ...(timed && { Tokens: ({ usage }) => count(usage.total_tokens), Cost: ({ usage }) => cost(usage.cost_usd) }),
  };
  return (
    <Section title={`${agents.filter(({ called }) => called > 0).length} of ${plural(agents.length, "agent")} worked`}>
      <table className="data-table table-fixed">
        <thead>
          <tr>
            <th className="w-1/4">Agent</th>
            {Object.keys(columns).map((name) => (
              <th key={name} className="truncate text-right">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {agents.map((agent) => (
            <tr key={agent.agent}>
              <th scope="row">{words(agent.agent)}</th>
              {Object.entries(columns).map(([name, of]) => (
                <td key={name} className="text-right">
                  {of(agent)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
