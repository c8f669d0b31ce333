import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Plus } from "lucide-react";
import { useState } from "react";
import { studiesQuery } from "@/api/studies";
import { plural } from "@/components/format";
import { ImportButton } from "@/components/ImportButton";
import { experimentChoices, NewStudy } from "@/components/ratings/NewStudy";
import { StudyCard } from "@/components/ratings/StudyCard";
import { Button, buttonStyle } from "@/components/ui/Button";
import { Page } from "@/components/ui/Page";
import { Empty, Loaded } from "@/components/ui/States";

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
          <ImportButton />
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
