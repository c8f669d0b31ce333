import { PageView } from "@participant/PageView";
import type { Page } from "@participant/server";
import clsx from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import type { Design, Study } from "@/api/studies";
import { Button } from "@/components/ui/Button";
import { Checkbox } from "@/components/ui/Field";
import { Loaded } from "@/components/ui/States";
import { useDesignPreview } from "./useDesignPreview";

/** The participants' own pages, with any edits that are not saved yet. Nothing that is answered here is stored. */
export function Preview({ study, draft }: { study: Study; draft: Design | undefined }) {
  const [slot, setSlot] = useState(0);
  const [wanted, turnTo] = useState(0);
  const [phone, setPhone] = useState(false);
  const preview = useDesignPreview(study.id, draft ?? study.design, slot);
  return (
    <Loaded query={preview}>
      {({ pages }) => {
        const at = Math.min(wanted, pages.length - 1);
        const next = () => turnTo((at + 1) % pages.length);
        return (
          <div className="flex flex-col gap-4">
            <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
              <div className="flex gap-2">
                <Button
                  data-repeats
                  icon={ChevronLeft}
                  aria-label="Previous page"
                  onClick={() => turnTo(Math.max(at - 1, 0))}
                />
                <Button data-repeats icon={ChevronRight} aria-label="Next page" onClick={next} />
              </div>
              <p role="status" className="grow text-muted">
                Page {at + 1} of {pages.length}, for participant {slot + 1}
                {draft && ", with your unsaved edits"}. Nothing is stored.
              </p>
              <Checkbox checked={phone} onChange={(event) => setPhone(event.target.checked)}>
                Phone width
              </Checkbox>
              <Button data-repeats onClick={() => setSlot(slot + 1)}>
                Another participant
              </Button>
            </div>
            <div
              className={clsx("participant mx-auto w-full rounded-xl border", phone && "max-w-[390px]")}
              // The last page's link would take the window to Prolific.
              onClickCapture={(event) => event.target instanceof HTMLAnchorElement && event.preventDefault()}
            >
              <Tried key={`${slot} ${at}`} page={pages[at] as Page} onSubmit={next} />
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}

function Tried({ page, onSubmit }: { page: Page; onSubmit: () => void }) {
  const [values, setValues] = useState(page.fields?.map(() => "") ?? []);
  const agree = page.kind === "consent" && (
    <>
      <button type="submit" className="primary">
        I agree, and want to take part
      </button>
      <button type="button" className="plain" disabled>
        I do not agree
      </button>
    </>
  );
  return <PageView page={page} values={values} onChange={setValues} onSubmit={onSubmit} actions={agree} />;
}
