import type { Schemas } from "@/api/client";
import { fixed, none, percent, withSign } from "@/components/format";

type Outcome = Schemas["StudyOutcome"];
type Estimate = Pick<Schemas["StudyEstimate"], "value" | "ci">;

export const points = (value: number | null | undefined) => fixed(value, 2);
export const signed = withSign(points);

/** A figure with its interval, in words. */
export function withInterval({ value, ci }: Estimate, format: (value: number) => string) {
  if (value == null) return "no answers yet";
  return `${format(value)} (${ci ? `${format(ci.low)} to ${format(ci.high)}` : `interval: ${none}`})`;
}

type Axis = { low: number; high: number; even?: number; ends: [string, string]; format: (value: number) => string };

/** An estimate as a dot on its interval. The dashed line stands where there is no difference. */
export function Interval({ label, estimate, axis }: { label: string; estimate: Estimate; axis: Axis }) {
  const x = (value: number) => `${Math.min(Math.max((100 * (value - axis.low)) / (axis.high - axis.low), 0), 100)}%`;
  const { value, ci } = estimate;
  return (
    <div className="grid items-center gap-x-6 gap-y-1 sm:grid-cols-[2fr_3fr]">
      <p>
        {label}
        <span className="block font-semibold tabular-nums">{withInterval(estimate, axis.format)}</span>
      </p>
      <div aria-hidden>
        <svg aria-hidden className="h-6 w-full overflow-visible">
          <line x2="100%" y1="12" y2="12" className="stroke-line-strong" />
          {axis.even != null && (
            <line x1={x(axis.even)} x2={x(axis.even)} y2="24" strokeDasharray="3 2" className="stroke-muted" />
          )}
          {ci && <line x1={x(ci.low)} x2={x(ci.high)} y1="12" y2="12" strokeWidth="6" className="stroke-series-1/45" />}
          {value != null && <circle cx={x(value)} cy="12" r="5.5" className="fill-accent" />}
        </svg>
        <p className="flex justify-between gap-4 text-xs text-muted">
          <span>{axis.ends[0]}</span>
          <span className="text-right">{axis.ends[1]}</span>
        </p>
      </div>
    </div>
  );
}

/** Each pipeline against the baseline, with its 95% interval. */
export function Contrasts({ outcomes, baseline }: { outcomes: Outcome[]; baseline: string | undefined }) {
  return outcomes.flatMap(({ question, prompt, kind, contrasts }) =>
    contrasts
      .filter(({ value }) => value != null)
      .map((contrast) => {
        const { pipeline, value, ci } = contrast;
        const reach = Math.ceil(Math.max(1, ...[value, ci?.low, ci?.high].map((end) => Math.abs(end ?? 0))));
        const axis: Axis =
          kind === "preference"
            ? { low: 0, high: 1, even: 0.5, ends: [`Always ${baseline}`, `Always ${pipeline}`], format: percent }
            : {
                low: -reach,
                high: reach,
                even: 0,
                ends: [`${baseline} higher by ${reach}`, `${pipeline} higher by ${reach}`],
                format: signed,
              };
        return <Interval key={question + pipeline} label={prompt} estimate={contrast} axis={axis} />;
      }),
  );
}
