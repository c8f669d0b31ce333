import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./ui/Button";
import { Menu, MenuCheckbox, MenuItem } from "./ui/Menu";
import { type ExportQuery, useExport } from "./useExport";

const formats: [ExportQuery["format"], string, string][] = [
  ["html", "Report", "One HTML file; its tables paste into Word"],
  ["xlsx", "Excel", "Runs, steps, calls and differences"],
  ["csv", "CSV", "A row for each run, for R or pandas"],
  ["tex", "LaTeX", "The report's tables"],
  ["json", "JSON", "Everything; another Turnout can import it"],
  ["jsonl", "JSON Lines", "The same, a run on each line"],
];

type Props = {
  /** Ids of runs and experiments, or a filter of runs. Empty, it exports everything. */
  query: ExportQuery;
  disabled?: boolean;
  children?: ReactNode;
};

export function ExportMenu({ query, disabled, children = "Export" }: Props) {
  const exporting = useExport();
  const [allLabels, setAllLabels] = useState(false);
  const trigger = (
    <Button icon={Download} busy={exporting.isPending} disabled={disabled}>
      {children}
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {formats.map(([format, name, holds]) => (
        <MenuItem
          key={format}
          onSelect={() => exporting.mutate({ ...query, format, all_labels: allLabels || undefined })}
        >
          {name} <span className="block text-xs text-muted">{holds}</span>
        </MenuItem>
      ))}
      <MenuCheckbox checked={allLabels} onChange={setAllLabels}>
        With every label <span className="block text-xs text-muted">Also those that no measure reads</span>
      </MenuCheckbox>
    </Menu>
  );
}
