import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, ask } from "@/api/client";
import { ofStudy, type Study } from "@/api/studies";
import { moment, words } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { Confirm } from "@/components/ui/Confirm";
import { discardDraft } from "@/components/ui/draft";
import { Field, Form, Input, textIn } from "@/components/ui/Field";
import { Section } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";

const newest = 500;

export function Participants({ study }: { study: Study }) {
  const [leaving, setLeaving] = useState<string>();
  const draft = `withdrawal/${study.id}`;
  const standings = useQuery({
    queryKey: ["study", study.id, "participants"],
    queryFn: async () => (await ask(api.GET("/api/studies/{id}/participants", ofStudy(study.id)))) ?? [],
  });
  async function withdraw(participant: string) {
    await ask(api.POST("/api/studies/{id}/withdrawals", { ...ofStudy(study.id), body: { participant } }));
    discardDraft(draft);
  }
  async function askFirst(form: FormData) {
    setLeaving(textIn(form, "who"));
    return false;
  }
  return (
    <Section title="Participants" lead="The newest stand first. Only a private export links them to Prolific's ids.">
      <Form draft={draft} onSubmit={askFirst} className="flex items-end gap-2">
        <Field label="Pseudonym or Prolific id" className="w-72">
          <Input name="who" required autoComplete="off" />
        </Field>
        <Button type="submit">Withdraw</Button>
      </Form>
      <p className="text-xs text-muted">
        Withdrawal finds her in any version of the study, and in Turnout's copies of your data.
      </p>
      <Loaded query={standings}>
        {(all) =>
          all.length === 0 ? (
            <p className="text-muted">This version has no participants yet.</p>
          ) : (
            <table className="data-table">
              {all.length > newest && <caption className="text-muted">The export has the earlier ones.</caption>}
              <thead>
                <tr>
                  <th>Pseudonym</th>
                  <th>Began</th>
                  <th className="text-right">Items</th>
                  <th className="text-right">Failed checks</th>
                  <th>In the results</th>
                </tr>
              </thead>
              <tbody>
                {all
                  .slice(-newest)
                  .reverse()
                  .map((one) => (
                    <tr key={one.id}>
                      <th scope="row">
                        <code>{one.id}</code> <span className="text-muted">{words(one.source ?? "")}</span>
                      </th>
                      <td>{moment(one.started_at)}</td>
                      <td className="text-right">{one.items}</td>
                      <td className="text-right">{one.failed_checks}</td>
                      <td>
                        {one.exclusion ? `No: ${one.exclusion}` : "Yes"}
                        {one.problem && <p className="max-w-sm text-xs text-muted">{one.problem}</p>}
                      </td>
                    </tr>
                  ))}
              </tbody>
            </table>
          )
        }
      </Loaded>
      {leaving && (
        <Confirm
          title={`Withdraw ${leaving}?`}
          verb="Withdraw and erase"
          action={() => withdraw(leaving)}
          onClose={() => setLeaving(undefined)}
        >
          Her answers, her words and their runs are erased for good. Earlier exports and backups still hold them.
        </Confirm>
      )}
    </Section>
  );
}
