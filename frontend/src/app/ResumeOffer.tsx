import { useMutation, useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Play } from "lucide-react";
import { useState } from "react";
import { api, ask } from "@/api/client";
import { byId } from "@/api/runs";
import { list, plural } from "@/components/format";
import { Button, buttonStyle } from "@/components/ui/Button";
import { ErrorNotice, Notice } from "@/components/ui/Notice";

const declinedKey = "declined-to-resume";

/** Offers to resume the work that stopped when Turnout closed. Nothing resumes by itself, since calls cost money. */
export function ResumeOffer() {
  const [declined, setDeclined] = useState(() => localStorage.getItem(declinedKey)?.split(" ") ?? []);
  const { data } = useQuery({ queryKey: ["interrupted"], queryFn: () => ask(api.GET("/api/interrupted")) });
  const runs = data?.runs.filter((id) => !declined.includes(id)) ?? [];
  const experiments = data?.experiments.filter((id) => !declined.includes(id)) ?? [];
  const resume = useMutation({
    mutationFn: () =>
      Promise.all([
        ...runs.map((id) => ask(api.POST("/api/runs/{id}/resume", { ...byId(id), body: {} }))),
        ...experiments.map((id) => ask(api.POST("/api/experiments/{id}/resume", { ...byId(id), body: {} }))),
      ]),
  });
  if (!data || runs.length + experiments.length === 0) return null;

  const decline = () => {
    const ids = [...data.runs, ...data.experiments];
    localStorage.setItem(declinedKey, ids.join(" "));
    setDeclined(ids);
  };
  const work = [
    ...(experiments.length > 0 ? [plural(experiments.length, "experiment")] : []),
    ...(runs.length > 0 ? [plural(runs.length, "run")] : []),
  ];
  const actions = (
    <>
      <Button look="quiet" onClick={decline}>
        Not now
      </Button>
      {experiments.length > 0 ? (
        <Link to="/experiments" className={buttonStyle()}>
          Show
        </Link>
      ) : (
        <Link to="/runs" search={{ status: "interrupted" }} className={buttonStyle()}>
          Show
        </Link>
      )}
      <Button look="primary" icon={Play} busy={resume.isPending} onClick={() => resume.mutate()}>
        Resume all
      </Button>
    </>
  );
  return (
    <>
      <Notice title={`Turnout closed before ${list(work)} had finished.`} actions={actions}>
        Finished calls are kept, and will not be paid for again.
      </Notice>
      <ErrorNotice error={resume.error} />
    </>
  );
}
