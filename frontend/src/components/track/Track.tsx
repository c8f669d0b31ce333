import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Span } from "@/api/runs";
import { words } from "@/components/format";
import { useSize } from "@/components/useSize";
import { switchAt } from "./geometry";
import { InnerTracks, type Layout, Straight } from "./InnerTracks";
import { TrackSegment } from "./TrackSegment";

export type Stop = {
  id: string;
  name: string;
  status: Span["status"];
  /** A few words under the name. They must state the status that the station's colour shows. */
  note: string;
  /** The content shown at the switch. Only a step that can be skipped has one. */
  turnout?: ReactNode;
  mark?: LucideIcon;
  /** The steps that it holds. */
  inside?: { layout: Layout; stops: Stop[] };
  /** Replaces the name and the note. */
  customLabel?: ReactNode;
  /** Content to draw on the track before and after the step. */
  before?: ReactNode;
  after?: ReactNode;
};

const narrowestStop = 122;
const turnoutWeight = 1.9;

type Props = { label: string; stops: Stop[]; onOpen?: (id: string) => void };

const hasLeft = (stops: Stop[], i: number) =>
  stops[i]?.status === "succeeded" || stops.findLastIndex(({ status }) => status !== "not_reached") > i;

/** Draws a pipeline as a railway track. It is horizontal if no step is nested and all fit, and otherwise vertical. */
export function Track({ label, stops, onOpen }: Props) {
  const [ref, { width }] = useSize();
  const fits = width / widthUnits(stops) >= narrowestStop && !stops.some(({ inside }) => inside);
  const track = { label, stops, onOpen };
  return <div ref={ref}>{fits ? <HorizontalTrack {...track} width={width} /> : <VerticalTrack {...track} />}</div>;
}

/** Draws a track down the page, with inner tracks for each step that holds others. */
export function VerticalTrack({ label, stops, onOpen }: Props) {
  return (
    <ol aria-label={label}>
      {stops.map((stop, i) => {
        const { status, turnout, inside } = stop;
        const [reached, left] = [status !== "not_reached", hasLeft(stops, i)];
        return (
          <li key={stop.id}>
            {stop.before && <Straight taken={reached}>{stop.before}</Straight>}
            <div className="flex">
              <TrackSegment
                status={status}
                left={inside ? reached : left}
                turnout={Boolean(turnout)}
                vertical
                mark={stop.mark}
                className={turnout ? "min-h-40 w-[4.5rem]" : "w-10"}
              />
              <div className={clsx("grow", turnout ? "pt-1 pb-4 pl-2" : stop.customLabel ? "py-0.5" : "py-3 pl-2")}>
                {stop.customLabel ?? <StopLabel stop={stop} onOpen={onOpen} />}
                {turnout && <div className="mt-2">{turnout}</div>}
              </div>
            </div>
            {inside && (
              <InnerTracks {...inside} reached={reached} left={left}>
                {(some) => <VerticalTrack label={`Inside ${stop.name}`} stops={some} onOpen={onOpen} />}
              </InnerTracks>
            )}
            {stop.after && <Straight taken={left}>{stop.after}</Straight>}
          </li>
        );
      })}
    </ol>
  );
}

const widthUnits = (stops: Stop[]) => stops.reduce((sum, stop) => sum + (stop.turnout ? turnoutWeight : 1), 0);

function HorizontalTrack({ label, stops, onOpen, width }: Props & { width: number }) {
  const unit = width / widthUnits(stops);
  return (
    <ol aria-label={label} className="flex">
      {stops.map((stop, i) => {
        const later = stops.slice(i + 1);
        const segment = {
          status: stop.status,
          left: hasLeft(stops, i),
          turnout: Boolean(stop.turnout),
          mark: stop.mark,
        };
        // The content at a switch may extend under the following stops, up to the next switch.
        const nextSwitch = later.findIndex(({ turnout }) => turnout);
        const length = widthUnits([stop]) * unit;
        const room = length + widthUnits(nextSwitch < 0 ? later : later.slice(0, nextSwitch)) * unit - switchAt;
        return (
          <li key={stop.id} style={{ flex: widthUnits([stop]) }}>
            <div className="flex h-14 items-end justify-center pb-2 text-center">
              <StopLabel stop={stop} onOpen={onOpen} />
            </div>
            <TrackSegment {...segment} vertical={false} className={stop.turnout ? "h-20" : "h-8"} />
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

function StopLabel({ stop, onOpen }: { stop: Stop; onOpen: Props["onOpen"] }) {
  const name = words(stop.name);
  return (
    <div className="leading-snug">
      <div className={clsx("font-medium", stop.status === "skipped" && "text-muted")}>
        {onOpen ? (
          <button
            type="button"
            onClick={() => onOpen(stop.id)}
            className="max-w-full rounded-sm [text-align:inherit] underline-offset-3 hover:underline"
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
