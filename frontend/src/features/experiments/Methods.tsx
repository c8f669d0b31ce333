import { Section } from "@/components/ui/Page";
import { Bill } from "./Bill";
import type { Comparison } from "./queries";

export function Methods({ comparison }: { comparison: Comparison }) {
  return (
    <div className="flex flex-col gap-6">
      <MethodsParagraph>{comparison.methods.paragraph}</MethodsParagraph>
      <Bill of={comparison} />
    </div>
  );
}

export function MethodsParagraph({ children }: { children: string }) {
  return (
    <Section title="Methods" lead="A paragraph for a paper, written from the experiment's record.">
      <p className="max-w-3xl text-[0.9375rem]">{children}</p>
    </Section>
  );
}
