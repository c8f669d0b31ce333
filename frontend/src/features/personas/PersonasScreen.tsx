import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { Dices, FlaskConical } from "lucide-react";
import { useState } from "react";
import { type PersonaSet, setsQuery } from "@/api/personas";
import { count, plural } from "@/components/format";
import { ImportPersonas } from "@/components/personas/ImportPersonas";
import { SetSelect } from "@/components/personas/SetSelect";
import { Button, buttonStyle } from "@/components/ui/Button";
import { useDraft } from "@/components/ui/draft";
import { Page } from "@/components/ui/Page";
import { ShareBar } from "@/components/ui/ShareBar";
import { Loaded } from "@/components/ui/States";
import { Swatch, seriesColor } from "@/components/ui/Swatch";
import { GenerateDialog } from "./GenerateDialog";
import { type Filter, Members } from "./Members";
import { SetMenu } from "./SetMenu";

export function PersonasScreen() {
  const [searched, setSearched] = useDraft<{ set: string; filter: Filter }>("persona search");
  const wanted = (useSearch({ from: "/personas" }).set ?? searched?.set)?.trim().toLowerCase();
  const navigate = useNavigate({ from: "/personas" });
  const sets = useQuery(setsQuery);
  const [generating, setGenerating] = useState(false);
  const set = sets.data?.find(({ name }) => name.toLowerCase() === wanted) ?? sets.data?.[0];
  const show = async (name: string) => {
    await sets.refetch();
    setSearched({ set: name, filter: {} });
    await navigate({ search: { set: name } });
  };

  if (!set) {
    return (
      <Page name="Personas" headline="Personas">
        <Loaded query={sets}>{() => null}</Loaded>
      </Page>
    );
  }
  const filter = searched?.set === set.name ? searched.filter : {};
  const above = (
    <>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: SetSelect renders the select */}
      <label className="flex items-center gap-2">
        Set <SetSelect className="w-56 text-ink" value={set.name} onChange={show} />
      </label>
      <SetMenu set={set} onShow={show} />
    </>
  );
  const actions = (
    <>
      <ImportPersonas onImported={show} />
      <Button icon={Dices} onClick={() => setGenerating(true)}>
        Generate
      </Button>
      {set.count > 0 && (
        <Link to="/experiments/new" search={{ set: set.name, ...filter }} className={buttonStyle("primary")}>
          <FlaskConical /> {filter.tag || filter.search ? "Compare this list" : "Compare"}
        </Link>
      )}
    </>
  );
  return (
    <Page name="Personas" above={above} actions={actions} headline={headline(set)} lead={set.note}>
      {set.fire + set.gig > 0 && <Kinds set={set} />}
      <Members
        key={set.name}
        set={set}
        filter={filter}
        onFilter={(next) => setSearched({ set: set.name, filter: next })}
        onShow={show}
      />
      {generating && <GenerateDialog onGenerated={show} onClose={() => setGenerating(false)} />}
    </Page>
  );
}

function headline({ name, count: size, labelled }: PersonaSet) {
  if (size === 0) return `“${name}” has no personas yet.`;
  const some =
    labelled === 0 ? "with no" : labelled < size ? `${count(labelled)} with` : size > 1 ? "all with" : "with";
  return `“${name}” has ${plural(size, "persona")}, ${some} labels.`;
}

/**
 * Shows how many personas have a FIRE goal or gig work by their known facts.
 * The built-in rules route those differently.
 */
function Kinds({ set }: { set: PersonaSet }) {
  const parts = [
    { name: "with a FIRE goal", size: set.fire, color: seriesColor(0) },
    { name: "in gig work", size: set.gig, color: seriesColor(1) },
    { name: "not known to be either", size: set.count - set.fire - set.gig, color: seriesColor(3) },
  ].filter(({ size }) => size > 0);
  return (
    <div className="flex flex-col gap-2">
      <ShareBar parts={parts} className="h-2" />
      <ul className="flex flex-wrap gap-x-5 text-xs text-muted">
        {parts.map(({ name, size, color }) => (
          <li key={name} className="flex items-center gap-1.5">
            <Swatch color={color} /> {count(size)} {name}
          </li>
        ))}
      </ul>
    </div>
  );
}
