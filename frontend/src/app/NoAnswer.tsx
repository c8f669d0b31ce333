import { Notice } from "@/components/ui/Notice";

/** Stays in sight while the server does not answer. The screen stays too, so that what was typed can be copied. */
export function NoAnswer() {
  return (
    <div className="sticky top-2 z-30 mb-4 rounded-xl bg-canvas print:hidden">
      <Notice tone="danger" title="Turnout has stopped answering">
        This page shows what it last knew. Start Turnout again, and open the address that it prints. Work that was under
        way can be resumed there.
      </Notice>
    </div>
  );
}
