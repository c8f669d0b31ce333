import { Plus } from "lucide-react";
import { useState } from "react";
import type { Connection } from "@/api/connections";
import { Button } from "@/components/ui/Button";
import { ErrorNotice } from "@/components/ui/Notice";
import { ConnectionDialog } from "./ConnectionDialog";
import { useSaveConnection } from "./useSaveConnection";

/** Offers the connections that have not been added. A local one is added at once, and the others ask for a key. */
export function Presets({ presets }: { presets: Connection[] }) {
  const add = useSaveConnection();
  const [asking, setAsking] = useState<Connection>();
  const groups = [
    ["With your API key", presets.filter(({ local }) => !local)],
    ["On your own machine", presets.filter(({ local }) => local)],
  ] as const;

  return (
    <div className="flex flex-col gap-3 border-t pt-4 empty:hidden">
      {groups
        .filter(([, members]) => members.length > 0)
        .map(([title, members]) => (
          <div key={title}>
            <h3 className="mb-1.5 text-xs font-medium text-muted">{title}</h3>
            <div className="flex flex-wrap gap-2">
              {members.map((preset) => (
                <Button
                  key={preset.name}
                  icon={Plus}
                  aria-label={`Add ${preset.title}`}
                  busy={add.isPending && add.variables.name === preset.name}
                  onClick={() => (preset.local ? add.mutate({ name: preset.name }) : setAsking(preset))}
                >
                  {preset.title}
                </Button>
              ))}
            </div>
          </div>
        ))}
      <ErrorNotice error={add.error} />
      {asking && <ConnectionDialog connection={asking} onClose={() => setAsking(undefined)} />}
    </div>
  );
}
