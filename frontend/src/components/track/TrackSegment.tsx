import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import { memo } from "react";
import type { Span } from "@/api/runs";
import { useSize } from "@/components/useSize";
import { bypass, type Course, lay, mainLine, switchAt } from "./geometry";
import { Station } from "./Station";

const bypassOffset = 40;

export const looks = {
  taken: { className: "stroke-accent", strokeWidth: 1.75 },
  ahead: { className: "stroke-muted/55", strokeWidth: 1.25 },
  passedOver: { className: "stroke-line-strong", strokeWidth: 1, strokeDasharray: "3 3" },
};

type RailsProps = { course: Course; from: number; to: number; look: keyof typeof looks };

function Rails({ course, from, to, look }: RailsProps) {
  const { rails, sleepers } = lay(course, from, to);
  return (
    <g {...looks[look]} data-rails={look}>
      <path d={sleepers} strokeWidth={2} strokeDasharray="none" opacity={0.3} />
      <path d={rails} />
    </g>
  );
}

type Props = {
  status: Span["status"];
  /** The run has gone on beyond this step. */
  left: boolean;
  turnout: boolean;
  /** The track runs down the page, not across it. */
  upright: boolean;
  className: string;
  mark?: LucideIcon;
};

/** One step's stretch of track: its station and, where it can be skipped, the way around it. */
export const Stretch = memo(function Stretch({ status, left, turnout, upright, className, mark }: Props) {
  const [ref, { width, height }] = useSize();
  const [length, breadth] = upright ? [height, width] : [width, height];
  const main = () => mainLine;
  const around = bypass(mainLine, bypassOffset, length);
  const reached = status !== "not_reached";

  return (
    <div ref={ref} aria-hidden className={clsx("relative shrink-0", className)}>
      <svg aria-hidden className="absolute inset-0 size-full overflow-visible fill-none">
        <g transform={upright ? "matrix(0 1 1 0 0 0)" : undefined}>
          {status === "skipped" ? (
            <>
              <Rails course={main} from={0} to={length} look="passedOver" />
              <Rails course={around} from={0} to={length} look="taken" />
            </>
          ) : (
            <>
              {turnout && <Rails course={around} from={0} to={length} look={reached ? "passedOver" : "ahead"} />}
              <Rails course={main} from={0} to={length / 2} look={reached ? "taken" : "ahead"} />
              <Rails course={main} from={length / 2} to={length} look={left ? "taken" : "ahead"} />
            </>
          )}
          {turnout && (
            <g className={reached ? "stroke-accent" : "stroke-line-strong"}>
              <path d={`M${switchAt + 0.5} ${mainLine}V${breadth}`} />
              <circle cx={switchAt + 0.5} cy={mainLine} r={5.5} strokeWidth={2} className="fill-surface" />
            </g>
          )}
        </g>
      </svg>
      <div
        className="absolute -translate-1/2"
        style={upright ? { top: "50%", left: mainLine } : { top: mainLine, left: "50%" }}
      >
        <Station status={status} mark={mark} />
      </div>
    </div>
  );
});
