import { Link } from "@tanstack/react-router";
import { Columns2 } from "lucide-react";
import { Button, buttonStyle } from "@/components/ui/Button";

/** A bar that counts the ticked runs, and links to their side-by-side view. */
export function Picked({ ids: [other, id], onClear }: { ids: string[]; onClear: () => void }) {
  if (!other) return null;
  return (
    <div className="card sticky bottom-4 flex flex-wrap items-center gap-2 p-3 pl-4 shadow-float!">
      <p role="status" className="grow">
        {id ? "Two runs are ticked." : "Tick one more run to see the two side by side."}
      </p>
      <Button look="quiet" onClick={onClear}>
        Untick
      </Button>
      {id && (
        <Link to="/runs/$id" params={{ id }} search={{ tab: "beside", other }} className={buttonStyle("primary")}>
          <Columns2 /> Side by side
        </Link>
      )}
    </div>
  );
}
