import clsx from "clsx";
import type { ReactNode } from "react";
import type { Span } from "@/api/runs";
import { words } from "@/components/format";
import { useSize } from "@/components/useSize";
import { switchAt } from "./geometry";
import { Stretch } from "./Stretch";

export type Stop = {
  id: string;
  name: string;
  status: Span["status"];
  /** A few words under the name. They must say what the station's colour says. */
  note: string;
  /** What stands at the switch. Only a step that can be skipped has one. */
  turnout?: ReactNode;
};

const narrowestStop = 122;
const turnoutWeight = 1.9;

type Props = { label: string; stops: Stop[]; onOpen?: (id: string) => void };

/** A pipeline as railway track: across the page where it fits, else down it. */
export function Track({ label, stops, onOpen }: Props) {
  const [ref, { width }] = useSize();
  const weigh = (some: Stop[]) => some.reduce((sum, stop) => sum + (stop.turnout ? turnoutWeight : 1), 0);
  const unit = width / weigh(stops);
  const upright = unit < narrowestStop;

  return (
    <ol ref={ref} aria-label={label} className={clsx("flex", upright && "flex-col")}>
      {stops.map((stop, i) => {
        const later = stops.slice(i + 1);
        const left = stop.status === "succeeded" || later.some(({ status }) => status !== "not_reached");
        const stretch = { status: stop.status, left, turnout: Boolean(stop.turnout), upright };
        const sign = <Sign stop={stop} onOpen={onOpen} />;
        if (upright) {
          return (
            <li key={stop.id} className="flex">
              <Stretch {...stretch} className={stop.turnout ? "min-h-40 w-[4.5rem]" : "w-12"} />
              {stop.turnout ? (
                <div className="grow pt-1 pb-4 pl-2">
                  {sign}
                  <div className="mt-2">{stop.turnout}</div>
                </div>
              ) : (
                <div className="py-3">{sign}</div>
              )}
            </li>
          );
        }
        // What stands at a switch may spread under the following stops, up to the next switch.
        const nextSwitch = later.findIndex(({ turnout }) => turnout);
        const length = weigh([stop]) * unit;
        const room = length + weigh(nextSwitch < 0 ? later : later.slice(0, nextSwitch)) * unit - switchAt;
        return (
          <li key={stop.id} style={{ flex: weigh([stop]) }}>
            <div className="flex h-14 items-end justify-center pb-2 text-center">{sign}</div>
            <Stretch {...stretch} className={stop.turnout ? "h-20" : "h-8"} />
            {stop.turnout && (
              <div
                className={clsx(
                  "border-l px-4",
                  stop.status === "not_reached" ? "border-line-strong" : "border-accent",
                )}
                style={{ width: room, marginLeft: switchAt }}
              >
                {stop.turnout}
              </div>
            )}
          </li>
        );
      })}
    </ol>
  );
}

function Sign({ stop, onOpen }: { stop: Stop; onOpen: Props["onOpen"] }) {
  const name = words(stop.name);
  return (
    <div className="leading-snug">
      <div className={clsx("font-medium", stop.status === "skipped" && "text-muted")}>
        {onOpen ? (
          <button
            type="button"
            onClick={() => onOpen(stop.id)}
            className="max-w-full rounded-sm underline-offset-3 hover:underline"
          >
            {name}
          </button>
        ) : (
          name
        )}
      </div>
      <div className="min-h-4 text-xs text-muted tabular-nums">{stop.note}</div>
    </div>
  );
}
