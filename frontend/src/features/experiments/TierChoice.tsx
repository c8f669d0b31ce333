import type { Schemas } from "@/api/client";
import { cost } from "@/components/format";
import { Checkbox } from "@/components/ui/Field";

export type Tier = Schemas["ExperimentEstimate"]["tier"];

type Props = { costs: Schemas["ExperimentEstimate"]["tiers"]; tier: Tier; onChange: (tier: Tier) => void };

/** Offers the flex tier with its price. It stays while it is chosen, so that it can be turned off again. */
export function TierChoice({ costs, tier, onChange }: Props) {
  if (!costs && tier !== "flex") return null;
  return (
    <Checkbox checked={tier === "flex"} onChange={({ target }) => onChange(target.checked ? "flex" : "standard")}>
      It can wait: use the flex tier
      <span className="block text-xs text-muted">
        {costs && `${cost(costs.flex_usd)} in place of ${cost(costs.standard_usd)}. `}A call may take 15 minutes, and
        times are not compared.
      </span>
    </Checkbox>
  );
}
