import clsx from "clsx";
import { ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { useSize } from "@/components/useSize";
import { halfGauge, halfSleeper, mainLine, sleeperSpacing } from "./geometry";
import type { Stop } from "./Track";
import { looks } from "./TrackSegment";

export type Layout = "series" | "loop" | "branches";

const indent = 28;
const junctionLength = 32;
const endless = `M${mainLine} 0V100000`;

/** Draws rails and sleepers along an SVG path, clipped to the parent element. */
function Rail({ path, taken, className }: { path: string; taken: boolean; className?: string }) {
  const { className: colour, strokeWidth } = looks[taken ? "taken" : "ahead"];
  return (
    <svg aria-hidden className={clsx("absolute inset-0 size-full fill-none", colour, className)}>
      <path d={path} strokeWidth={2 * halfGauge + strokeWidth} />
      <path d={path} strokeWidth={2 * halfGauge - strokeWidth} className="stroke-surface" />
      <path
        d={path}
        strokeWidth={2 * halfSleeper}
        strokeDasharray={`2 ${sleeperSpacing - 2}`}
        strokeDashoffset={-3}
        opacity={0.3}
      />
    </svg>
  );
}

/** Draws a straight piece of track behind its children. */
export function Straight({ taken, children }: { taken: boolean; children?: ReactNode }) {
  return (
    <div className="relative grow">
      <Rail path={children ? `M${mainLine} 0V40` : endless} taken={taken} />
      {children}
    </div>
  );
}

/** Draws the curves by which side tracks leave the main line or, with `joining`, return to it. */
function Junction({ offsets, taken, joining }: { offsets: number[]; taken: boolean; joining?: boolean }) {
  const middle = junctionLength / 2;
  const curve = (offset: number) => {
    const [to, bend] = [mainLine + offset, Math.min(middle, offset / 2)];
    return `M${mainLine} 0Q${mainLine} ${middle} ${mainLine + bend} ${middle}H${to - bend}Q${to} ${middle} ${to} ${junctionLength}`;
  };
  return (
    <div className="relative" style={{ height: junctionLength }}>
      <Rail path={offsets.map(curve).join("")} taken={taken} className={joining ? "-scale-y-100" : undefined} />
    </div>
  );
}

type Props = { layout: Layout; stops: Stop[]; reached: boolean; left: boolean; children: (stops: Stop[]) => ReactNode };

/** Draws the steps inside a step. Branches stand side by side if they fit, and everything else is indented. */
export function InnerTracks({ layout, stops, reached, left, children }: Props) {
  const [ref, { width }] = useSize();
  const column = width / stops.length;
  const sideBySide =
    layout === "branches" && stops.every(({ turnout, inside }) => column >= (turnout || inside ? 260 : 140));
  const groups = layout === "branches" ? stops.map((stop) => [stop]) : [stops];
  const offsets = sideBySide ? stops.map((_, i) => i * column) : [indent];
  const between = (content: ReactNode, key?: string) => (
    <div key={key} className="relative">
      <Junction offsets={offsets} taken={reached} />
      {content}
      <Junction offsets={offsets} taken={left} joining />
    </div>
  );

  return (
    <div ref={ref} className="relative">
      {sideBySide ? (
        between(
          <div className="flex">
            {stops.map((stop) => (
              <div key={stop.id} className="flex flex-1 flex-col">
                {children([stop])}
                <Straight taken={stop.status === "succeeded" || stop.status === "skipped"} />
              </div>
            ))}
          </div>,
        )
      ) : (
        <>
          {layout !== "series" && <Rail path={endless} taken={reached} />}
          {groups.map((some) =>
            between(
              <div style={{ marginLeft: indent }}>{children(some)}</div>,
              layout === "branches" ? some[0]?.id : layout,
            ),
          )}
          {layout === "loop" && <ArrowUp className="absolute top-1/2 left-2 rounded-full bg-surface text-muted" />}
        </>
      )}
    </div>
  );
}
