import clsx from "clsx";
import { ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { useSize } from "@/components/useSize";
import { halfGauge, halfSleeper, mainLine, sleeperSpacing } from "./geometry";
import { looks } from "./Stretch";
import type { Stop } from "./Track";

export type Way = "series" | "loop" | "branches";

const siding = 28;
const pointsLength = 32;
const endless = `M${mainLine} 0V100000`;

/** Rails and sleepers along any path, cut off at the edges of its place. */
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

/** A piece of plain track, on which something may stand. */
export function Straight({ taken, children }: { taken: boolean; children?: ReactNode }) {
  return (
    <div className="relative grow">
      <Rail path={children ? `M${mainLine} 0V40` : endless} taken={taken} />
      {children}
    </div>
  );
}

/** Where tracks at some distances from the main line leave it or, if joining, come back. */
function Points({ offsets, taken, joining }: { offsets: number[]; taken: boolean; joining?: boolean }) {
  const middle = pointsLength / 2;
  const curve = (offset: number) => {
    const [to, bend] = [mainLine + offset, Math.min(middle, offset / 2)];
    return `M${mainLine} 0Q${mainLine} ${middle} ${mainLine + bend} ${middle}H${to - bend}Q${to} ${middle} ${to} ${pointsLength}`;
  };
  return (
    <div className="relative" style={{ height: pointsLength }}>
      <Rail path={offsets.map(curve).join("")} taken={taken} className={joining ? "-scale-y-100" : undefined} />
    </div>
  );
}

type Props = { way: Way; stops: Stop[]; reached: boolean; left: boolean; children: (stops: Stop[]) => ReactNode };

/** The tracks inside a step: branches side by side where they fit, and all else on sidings. */
export function Yard({ way, stops, reached, left, children }: Props) {
  const [ref, { width }] = useSize();
  const column = width / stops.length;
  const abreast = way === "branches" && stops.every(({ turnout, inside }) => column >= (turnout || inside ? 260 : 140));
  const sidings = way === "branches" ? stops.map((stop) => [stop]) : [stops];
  const offsets = abreast ? stops.map((_, i) => i * column) : [siding];
  const between = (content: ReactNode, key?: string) => (
    <div key={key} className="relative">
      <Points offsets={offsets} taken={reached} />
      {content}
      <Points offsets={offsets} taken={left} joining />
    </div>
  );

  return (
    <div ref={ref} className="relative">
      {abreast ? (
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
          {way !== "series" && <Rail path={endless} taken={reached} />}
          {sidings.map((some) =>
            between(<div style={{ marginLeft: siding }}>{children(some)}</div>, way === "branches" ? some[0]?.id : way),
          )}
          {way === "loop" && <ArrowUp className="absolute top-1/2 left-2 rounded-full bg-surface text-muted" />}
        </>
      )}
    </div>
  );
}
