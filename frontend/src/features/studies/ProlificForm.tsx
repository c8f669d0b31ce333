import { useMutation, useQuery } from "@tanstack/react-query";
import { api, ask } from "@/api/client";
import { ofStudy, type Study } from "@/api/studies";
import { Button } from "@/components/ui/Button";
import { useDraft } from "@/components/ui/draft";
import { Field, Form, Input } from "@/components/ui/Field";
import { ErrorNotice } from "@/components/ui/Notice";
import { Section } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";
import { Point } from "./Checklist";
import { CopyField } from "./CopyField";

const longFields: Record<string, number> = { description: 5, external_study_url: 2 };

/** Tests the public address, and shows every field of Prolific's form for a new study. */
export function ProlificForm({ study: { id, url } }: { study: Study }) {
  const [address, setAddress] = useDraft<string>(`public address/${id}/tested`);
  const [typed, setTyped] = useDraft(`public address/${id}/typed`, "");
  const test = useMutation({
    mutationFn: (address: string) =>
      ask(api.POST("/api/studies/{id}/address-test", { ...ofStudy(id), body: { address } })),
    onSuccess: (_, tested) => setAddress(tested),
  });
  const form = useQuery({
    queryKey: ["study", id, "prolific-form", address],
    queryFn: async () =>
      (await ask(api.GET("/api/studies/{id}/prolific-form", { params: { path: { id }, query: { address } } }))) ?? [],
    placeholderData: (earlier) => earlier,
  });
  return (
    <Section
      title="Prolific's form"
      lead={
        <>
          Participants cannot reach this computer by themselves. Open the study, and put a proxy or a tunnel in front of
          it, such as <code>cloudflared tunnel --url {url ? new URL(url).origin : "http://127.0.0.1:8080"}</code>
        </>
      }
    >
      <Form onSubmit={() => test.mutate(typed.trim())} className="flex flex-wrap items-end gap-2">
        <Field label="Your public HTTPS address" className="w-96 max-w-full">
          <Input
            type="url"
            required
            placeholder="https://"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        </Field>
        <Button type="submit" busy={test.isPending}>
          Test the address
        </Button>
      </Form>
      <div role="status" className="empty:hidden">
        {test.data && <Point point={test.data} />}
      </div>
      <ErrorNotice error={test.error} />
      <Loaded query={form}>
        {(fields) => (
          <div className="grid gap-4 border-t pt-4 sm:grid-cols-2">
            {fields.map(({ name, label, value, note }) => (
              <CopyField
                key={name}
                label={label}
                hint={note}
                value={value}
                rows={longFields[name]}
                className={longFields[name] ? "sm:col-span-2" : undefined}
              />
            ))}
          </div>
        )}
      </Loaded>
    </Section>
  );
}
