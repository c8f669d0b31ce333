import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "@tanstack/react-router";
import { Search } from "lucide-react";
import { useState } from "react";
import { Button, buttonStyle } from "@/components/ui/Button";
import { Page } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";
import { Actions, Trail } from "./ExperimentHeader";
import { Progress } from "./Progress";
import { type Experiment, experimentQuery, tuningQuery } from "./queries";
import { SearchDialog } from "./SearchDialog";
import { TuningAnswer } from "./TuningAnswer";

export function TuningScreen() {
  const { id } = useParams({ from: "/experiments/$id/tuning" });
  return <Loaded query={useQuery(experimentQuery(id))}>{(experiment) => <View experiment={experiment} />}</Loaded>;
}

function View({ experiment }: { experiment: Experiment }) {
  const query = useQuery(tuningQuery(experiment));
  const [searching, setSearching] = useState(false);
  const tuning = query.data;
  const hasEnded = query.isError || (tuning && tuning.status !== "unfinished");
  const actions = (
    <>
      {hasEnded && (
        <Button icon={Search} onClick={() => setSearching(true)}>
          Search again
        </Button>
      )}
      <Link to="/experiments/$id" params={{ id: experiment.id }} className={buttonStyle()}>
        Comparison
      </Link>
      <Actions experiment={experiment} />
    </>
  );
  return (
    <Page
      name={experiment.name}
      above={<Trail experiment={experiment} />}
      headline={tuning?.headline ?? experiment.name}
      lead={tuning?.sentence}
      actions={actions}
    >
      <Progress experiment={experiment} />
      <Loaded query={query}>{(found) => <TuningAnswer tuning={found} experiment={experiment} />}</Loaded>
      {searching && (
        <SearchDialog
          experiment={experiment}
          first={{ quality: tuning?.quality.name ?? experiment.quality ?? "", margin: String(tuning?.margin ?? "") }}
          onClose={() => setSearching(false)}
        />
      )}
    </Page>
  );
}
