import { Link, useNavigate } from "@tanstack/react-router";
import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { api, ask } from "@/api/client";
import { byId } from "@/api/runs";
import { ExportMenu } from "@/components/ExportMenu";
import { plural } from "@/components/format";
import { Button, buttonStyle } from "@/components/ui/Button";
import { Confirm } from "@/components/ui/Confirm";
import { designWords } from "./ExperimentsScreen";
import { canExtend, ExtendDialog } from "./ExtendDialog";
import type { Experiment } from "./queries";

/** The line above an experiment's headline. `copies` counts the personas that repeat another's text. */
export function Trail({ experiment, copies = 0 }: { experiment: Experiment; copies?: number }) {
  return (
    <>
      <Link to="/experiments" className="link">
        Experiments
      </Link>
      <span className="max-w-64 truncate text-ink">{experiment.name}</span>
      <span>{designWords({ ...experiment, personas: experiment.personas - copies })}</span>
    </>
  );
}

/** What can be done with any experiment. `quality` is the measure that its exports are about. */
export function Actions({ experiment, quality }: { experiment: Experiment; quality?: string }) {
  const { id, progress } = experiment;
  const [deleting, setDeleting] = useState(false);
  const [extending, setExtending] = useState(false);
  const navigate = useNavigate();
  const erase = async () => {
    await ask(api.DELETE("/api/experiments/{id}", byId(id)));
    await navigate({ to: "/experiments" });
  };
  return (
    <>
      <Link to="/runs" search={{ experiment: id }} className={buttonStyle()}>
        Its runs
      </Link>
      {canExtend(experiment) && (
        <Button icon={Plus} onClick={() => setExtending(true)}>
          Extend
        </Button>
      )}
      {extending && <ExtendDialog experiment={experiment} onClose={() => setExtending(false)} />}
      <ExportMenu query={{ ids: [id], quality }} />
      {experiment.status !== "running" && (
        <Button look="quiet" icon={Trash2} aria-label="Delete this experiment" onClick={() => setDeleting(true)} />
      )}
      {deleting && (
        <Confirm title="Delete this experiment?" verb="Delete" action={erase} onClose={() => setDeleting(false)}>
          It will be erased with up to {plural(progress.total, "run")}. This cannot be undone.
        </Confirm>
      )}
    </>
  );
}
