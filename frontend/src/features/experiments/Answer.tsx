import { Button } from "@/components/ui/Button";
import { Notice } from "@/components/ui/Notice";
import { Empty } from "@/components/ui/States";
import { Cautions } from "./Cautions";
import { Certainty } from "./Certainty";
import { Charts } from "./Charts";
import { Outcomes } from "./Outcomes";
import type { Comparison, Contrast } from "./queries";
import { useChoose } from "./useChoose";

export function Answer({ comparison, contrast }: { comparison: Comparison; contrast: Contrast }) {
  const cautions = <Cautions cautions={comparison.cautions} said={contrast.sentence} />;
  return (
    <div className="flex flex-col gap-6">
      {contrast.personas === 0 ? (
        <Empty title="Nothing to compare yet">
          Figures appear once a persona has been through both {comparison.baseline} and {contrast.pipeline}.
        </Empty>
      ) : (
        <>
          {comparison.quality ? <Outcomes comparison={comparison} contrast={contrast} /> : <NoQuality />}
          {cautions}
          <Charts comparison={comparison} names={["differences", "cost-quality"]} />
          {comparison.quality && <Certainty comparison={comparison} contrast={contrast} />}
        </>
      )}
      {contrast.personas === 0 && cautions}
    </div>
  );
}

function NoQuality() {
  const choose = useChoose();
  const open = <Button onClick={() => choose({ tab: "measures" })}>Open Your measures</Button>;
  return (
    <Notice title="Quality was not measured" actions={open}>
      Add a measure to see what the saving cost, such as whether each result matches a label. No run is repeated.
    </Notice>
  );
}
