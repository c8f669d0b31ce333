import { useQuery } from "@tanstack/react-query";
import { api, ask } from "@/api/client";
import { ofStudy, type Study } from "@/api/studies";
import { Section } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";
import { CopyField } from "./CopyField";

export function Payments({ study: { id } }: { study: Study }) {
  const payments = useQuery({
    queryKey: ["study", id, "payments"],
    queryFn: () => ask(api.GET("/api/studies/{id}/payments", ofStudy(id))),
  });
  return (
    <Loaded query={payments}>
      {({ summary, approve, review }) => (
        <div className="flex flex-col gap-6">
          <Section title="Approve" lead={`${summary} The lists hold those who came from Prolific, in every version.`}>
            {approve.length > 0 && (
              <div className="grid gap-4 sm:grid-cols-2">
                <CopyField
                  label="Prolific ids"
                  hint="Paste them into Prolific's bulk approval."
                  rows={6}
                  value={approve.map((one) => one.prolific_id).join("\n")}
                />
                <CopyField
                  label="Submission ids"
                  hint="The same people, as Prolific's API takes them."
                  rows={6}
                  value={approve.flatMap((one) => one.submission ?? []).join("\n")}
                />
              </div>
            )}
          </Section>
          {review.length > 0 && (
            <Section title="Look at">
              <table className="data-table">
                <thead>
                  <tr>
                    <th>Prolific id</th>
                    <th>Why</th>
                  </tr>
                </thead>
                <tbody>
                  {review.map((one) => (
                    <tr key={one.participant}>
                      <th scope="row">
                        <code>{one.prolific_id}</code>
                      </th>
                      <td>{one.reason}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
            </Section>
          )}
        </div>
      )}
    </Loaded>
  );
}
