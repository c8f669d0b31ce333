import { useMutation, useQuery } from "@tanstack/react-query";
import { Link, useNavigate } from "@tanstack/react-router";
import { Plus, Upload } from "lucide-react";
import { useRef, useState } from "react";
import { api, ask } from "@/api/client";
import { studiesQuery } from "@/api/studies";
import { plural } from "@/components/format";
import { experimentChoices, NewStudy } from "@/components/ratings/NewStudy";
import { StudyCard } from "@/components/ratings/StudyCard";
import { Button, buttonStyle } from "@/components/ui/Button";
import { Page } from "@/components/ui/Page";
import { Empty, Loaded } from "@/components/ui/States";
import { useToast } from "@/components/ui/Toast";

export function StudiesScreen() {
  const studies = useQuery(studiesQuery());
  const canMake = Boolean(useQuery(experimentChoices).data?.length);
  const [making, setMaking] = useState(false);
  const make = canMake && (
    <Button look="primary" icon={Plus} onClick={() => setMaking(true)}>
      Make a study
    </Button>
  );
  const experimentFirst = (
    <Link to="/experiments" className={buttonStyle("primary")}>
      Run an experiment first
    </Link>
  );
  const all = studies.data ?? [];
  const done = all.reduce((sum, { progress }) => sum + progress.done, 0);
  return (
    <Page
      name="Studies"
      headline={
        done > 0
          ? `${plural(done, "person has", "people have")} rated plans, in ${plural(all.length, "study", "studies")}`
          : "Would people trust and follow the plans?"
      }
      lead="In a study, people rate an experiment's plans without knowing how each was made."
      actions={
        <>
          <ImportStudy />
          {all.length > 0 && make}
        </>
      }
    >
      <Loaded query={studies}>
        {(all) =>
          all.length > 0 ? (
            all.map((results) => <StudyCard key={results.study} results={results} className="card p-5" />)
          ) : (
            <Empty title="No studies yet" action={make || experimentFirst}>
              A study takes its plans from an experiment, and runs in the lab or through Prolific.
            </Empty>
          )
        }
      </Loaded>
      {making && <NewStudy onClose={() => setMaking(false)} />}
    </Page>
  );
}

function ImportStudy() {
  const input = useRef<HTMLInputElement>(null);
  const toast = useToast();
  const navigate = useNavigate();
  const merge = useMutation({
    mutationFn: async (file: File) => {
      const bytes = await file.arrayBuffer(); // the window cannot send a File
      const headers = { "Content-Type": "application/octet-stream" };
      return ask(api.POST("/api/studies/import", { body: "", bodySerializer: () => bytes, headers }));
    },
    onSuccess: ({ study, summary }) => {
      toast({ text: summary });
      return navigate({ to: "/studies/$id", params: { id: study } });
    },
    onError: (error) => toast({ text: `Nothing was imported: ${error.message}`, failed: true }),
  });
  return (
    <>
      <Button icon={Upload} busy={merge.isPending} onClick={() => input.current?.click()}>
        Import
      </Button>
      <input
        ref={input}
        type="file"
        accept=".json"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) merge.mutate(target.files[0]);
          target.value = "";
        }}
      />
    </>
  );
}
