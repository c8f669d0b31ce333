import { Notice } from "@/components/ui/Notice";

type Caution = { message: string; major?: boolean };

/** Lists the reasons to trust the figures less, except those that the page's opening sentence has given. */
export function Cautions({ cautions, said = "" }: { cautions: Caution[]; said?: string }) {
  const unsaid = cautions.filter(({ message }) => !said.includes(message));
  if (unsaid.length === 0) return null;
  return (
    <Notice title="Read with care" tone={unsaid.some(({ major }) => major) ? "warn" : "neutral"}>
      <ul className="list-disc pl-4">
        {unsaid.map(({ message }) => (
          <li key={message}>{message}</li>
        ))}
      </ul>
    </Notice>
  );
}
