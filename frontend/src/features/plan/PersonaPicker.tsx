import { useQuery } from "@tanstack/react-query";
import { Users } from "lucide-react";
import { useState } from "react";
import { starterQuery } from "@/api/app";
import type { Schemas } from "@/api/client";
import { hasWords } from "@/components/search";
import { Badge } from "@/components/ui/Badge";
import { Button } from "@/components/ui/Button";
import { Dialog } from "@/components/ui/Dialog";
import { Input } from "@/components/ui/Field";
import { Empty, Loaded } from "@/components/ui/States";

type Props = { onPick: (persona: Schemas["Persona"]) => void };

export function PersonaPicker({ onPick }: Props) {
  const [open, setOpen] = useState(false);
  const pick: Props["onPick"] = (persona) => {
    onPick(persona);
    setOpen(false);
  };
  return (
    <>
      <Button icon={Users} onClick={() => setOpen(true)}>
        Pick a persona
      </Button>
      {open && (
        <Dialog
          wide
          title="Pick a persona"
          lead="These come with the app. You can edit the words afterwards."
          onClose={() => setOpen(false)}
        >
          <StarterList onPick={pick} />
        </Dialog>
      )}
    </>
  );
}

function StarterList({ onPick }: Props) {
  const [search, setSearch] = useState("");
  const starter = useQuery(starterQuery);
  return (
    <div className="flex flex-col gap-3">
      <Input
        type="search"
        aria-label="Search personas"
        placeholder="Search"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <Loaded query={starter}>
        {({ personas, credit }) => {
          const found = personas.filter(({ id, text }) => hasWords(`${id} ${text}`, search));
          return (
            <>
              {found.length === 0 && <Empty title="No persona has those words">Try fewer, or write your own.</Empty>}
              <ul className="-mx-2 max-h-[50vh] overflow-y-auto">
                {found.map((persona) => (
                  <li key={persona.id}>
                    <button
                      type="button"
                      onClick={() => onPick(persona)}
                      className="flex w-full items-start gap-3 rounded-lg px-2 py-2.5 text-left -outline-offset-2! hover:bg-sunken"
                    >
                      <span className="line-clamp-2 grow">{persona.text}</span>
                      {persona.labels?.fire_goal && <Badge tone="accent">FIRE goal</Badge>}
                      {persona.labels?.gig_worker && <Badge tone="accent">Gig worker</Badge>}
                    </button>
                  </li>
                ))}
              </ul>
              <p className="text-xs text-muted">{credit}</p>
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
