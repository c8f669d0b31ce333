import clsx from "clsx";
import { plural, unknown, words } from "@/components/format";
import { same } from "@/components/same";
import { type Leaf, leaves } from "@/components/trace/leaves";
import { noteOn, titleOf } from "@/components/trace/spans";
import { TextDiff } from "@/components/trace/TextDiff";
import { Rules } from "@/components/track/Rules";
import { Station } from "@/components/track/Station";
import { Disclosure } from "@/components/ui/Disclosure";
import type { AlignedStep, Aspect, Side } from "./alignment";
import type { Pair } from "./pair";

export const sideColumns = "grid grid-cols-2 gap-x-4 sm:grid-cols-[26%_1fr_1fr]";

// The list of differing values starts open if it has no more than this many.
const maxOpenChanges = 4;

type Props = { step: AlignedStep; pair: Pair; chosen: readonly Aspect[]; differencesOnly: boolean };

export function AlignedRow({ step: { span, place, theirs, ours, differs }, pair, chosen, differencesOnly }: Props) {
  const wanted = (aspect: Aspect) =>
    chosen.includes(aspect) &&
    (differs.includes(aspect) || (!differencesOnly && Boolean(theirs?.[aspect] || ours?.[aspect])));
  const rerouted = differs.includes("routing") && chosen.includes("routing");
  return (
    <li className="border-t py-3">
      <div className={sideColumns}>
        <h3 className="font-medium max-sm:col-span-2">
          {titleOf(span)} <span className="block text-xs font-normal text-muted">{place}</span>
        </h3>
        <SideStatus side={theirs} explained={rerouted} />
        <SideStatus side={ours} explained={rerouted} />
      </div>
      {wanted("requests") && (
        <Disclosure summary={<Summary what="Requests" sides={[theirs?.requests, ours?.requests]} pair={pair} />}>
          <TextDiff
            label={`Struck out: only in ${pair.theirs}. Underlined: only in ${pair.ours}.`}
            from={theirs?.requests ?? ""}
            to={ours?.requests ?? ""}
            whole={!differencesOnly}
          />
        </Disclosure>
      )}
      {wanted("outputs") && <Outputs {...{ theirs, ours, pair, differencesOnly }} />}
    </li>
  );
}

function SideStatus({ side, explained }: { side?: Side; explained: boolean }) {
  if (!side) return <p className="text-xs/6 text-muted">Has no such step</p>;
  const { status, decision, task, error } = side.node.span;
  const held = decision?.rules?.filter((rule) => rule.held) ?? [];
  return (
    <div className="flex flex-col gap-1">
      <p className={clsx("flex items-center gap-2 text-xs/6", explained ? "font-semibold" : "text-muted")}>
        <Station status={status} small /> {noteOn(side.node)}
      </p>
      {explained && <p className="text-xs/5">{error ?? decision?.reason ?? task?.goal}</p>}
      {explained && held.length > 0 && <Rules label="Rules that held" rules={held} />}
    </div>
  );
}

type SummaryProps = { what: string; sides: (string | undefined)[]; pair: Pair; detail?: string };

function Summary({ what, sides: [theirs, ours], pair, detail = "differ" }: SummaryProps) {
  const state = theirs === ours ? "the same" : !theirs || !ours ? `only in ${ours ? pair.ours : pair.theirs}` : detail;
  return (
    <span className="text-xs">
      {what}: <span className="text-muted">{state}</span>
    </span>
  );
}

const isSame = ({ theirs, ours }: Leaf) => same(theirs, ours);

function Outputs({
  theirs,
  ours,
  pair,
  differencesOnly,
}: {
  theirs?: Side;
  ours?: Side;
  pair: Pair;
  differencesOnly: boolean;
}) {
  const [their, our] = [theirs?.node.span.output, ours?.node.span.output];
  const all = leaves(their, our);
  const changed = all.filter((leaf) => !isSame(leaf));
  const texts = typeof their === "string" && typeof our === "string";
  const detail = texts ? "differ" : `differ in ${changed.length} of ${plural(all.length, "value")}`;
  return (
    <Disclosure
      summary={<Summary what="Outputs" sides={[theirs?.outputs, ours?.outputs]} {...{ pair, detail }} />}
      key={changed.length}
      startOpen={!texts && changed.length > 0 && changed.length <= maxOpenChanges}
      className="[&>div]:pl-0!"
    >
      {texts ? (
        <TextDiff label={`From ${pair.theirs} to ${pair.ours}`} from={their} to={our} whole={!differencesOnly} />
      ) : (
        <dl className="flex flex-col gap-1 text-xs/5">
          {(differencesOnly ? changed : all).map((leaf) => (
            <div key={leaf.path} className={clsx(sideColumns, isSame(leaf) && "text-muted")}>
              <dt className="text-muted max-sm:col-span-2 sm:pl-6">
                {words(leaf.path.replaceAll(".", " › ")) || "Output"}
              </dt>
              <dd>{written(leaf.theirs)}</dd>
              <dd className={clsx(!isSame(leaf) && "font-semibold")}>{written(leaf.ours)}</dd>
            </div>
          ))}
        </dl>
      )}
    </Disclosure>
  );
}

function written(value: unknown) {
  if (value === undefined) return "—";
  if (value === null) return unknown;
  return typeof value === "string" ? value : JSON.stringify(value);
}
