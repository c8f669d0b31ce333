import { useQuery } from "@tanstack/react-query";
import { Users } from "lucide-react";
import { useState } from "react";
import { studiesQuery } from "@/api/studies";
import { Button } from "@/components/ui/Button";
import { Section } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";
import { NewStudy } from "./NewStudy";
import { StudyCard } from "./StudyCard";

/** Shows the results of an experiment's studies, or invites the user to make one. */
export function ExperimentRatings({ experiment }: { experiment: string }) {
  const studies = useQuery(studiesQuery(experiment));
  const [making, setMaking] = useState(false);
  const make = (
    <Button icon={Users} onClick={() => setMaking(true)}>
      Make a study
    </Button>
  );
  const invitation =
    "An audit says whether a plan is right. Only people can say whether they would trust and follow it: have them rate these plans blind, in the lab or through Prolific.";
  return (
    <Section title="What people think" lead={studies.data?.length === 0 && invitation} actions={make}>
      <Loaded query={studies}>
        {(all) => all.map((results) => <StudyCard key={results.study} results={results} className="border-t pt-4" />)}
      </Loaded>
      {making && <NewStudy experiment={experiment} onClose={() => setMaking(false)} />}
    </Section>
  );
}
