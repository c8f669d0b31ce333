import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import { memo } from "react";
import type { Span } from "@/api/runs";
import { useSize } from "@/components/useSize";
import { bypass, type Curve, mainLine, railPaths, switchAt } from "./geometry";
import { Station } from "./Station";

const bypassOffset = 40;

export const looks = {
  taken: { className: "stroke-accent", strokeWidth: 1.75 },
  ahead: { className: "stroke-muted/55", strokeWidth: 1.25 },
  passedOver: { className: "stroke-line-strong", strokeWidth: 1, strokeDasharray: "3 3" },
};

type RailsProps = { curve: Curve; from: number; to: number; look: keyof typeof looks };

function Rails({ curve, from, to, look }: RailsProps) {
  const { rails, sleepers } = railPaths(curve, from, to);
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
  vertical: boolean;
  className: string;
  mark?: LucideIcon;
};

/** Draws one step's part of the track: its station and, if the step can be skipped, a bypass around it. */
export const TrackSegment = memo(function TrackSegment({ status, left, turnout, vertical, className, mark }: Props) {
  const [ref, { width, height }] = useSize();
  const [length, breadth] = vertical ? [height, width] : [width, height];
  const main = () => mainLine;
  const around = bypass(mainLine, bypassOffset, length);
  const reached = status !== "not_reached";

  return (
    <div ref={ref} aria-hidden className={clsx("relative shrink-0", className)}>
      <svg aria-hidden className="absolute inset-0 size-full overflow-visible fill-none">
        <g transform={vertical ? "matrix(0 1 1 0 0 0)" : undefined}>
          {status === "skipped" ? (
            <>
              <Rails curve={main} from={0} to={length} look="passedOver" />
              <Rails curve={around} from={0} to={length} look="taken" />
            </>
          ) : (
            <>
              {turnout && <Rails curve={around} from={0} to={length} look={reached ? "passedOver" : "ahead"} />}
              <Rails curve={main} from={0} to={length / 2} look={reached ? "taken" : "ahead"} />
              <Rails curve={main} from={length / 2} to={length} look={left ? "taken" : "ahead"} />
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
        style={vertical ? { top: "50%", left: mainLine } : { top: mainLine, left: "50%" }}
      >
        <Station status={status} mark={mark} />
      </div>
    </div>
  );
});
