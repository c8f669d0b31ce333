import { useMutation, useQuery } from "@tanstack/react-query";
import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { api, ask, type Schemas } from "@/api/client";
import { builtin, pricesQuery } from "@/api/connections";
import { count, plural, unitPrice, unknown } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { Disclosure } from "@/components/ui/Disclosure";
import { Field, Input, numberIn, textIn } from "@/components/ui/Field";
import { FormDialog } from "@/components/ui/FormDialog";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { Section } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";

type Priced = [model: string, price: Schemas["ModelPrice"]];

export function Prices({ defaultModel }: { defaultModel: string }) {
  const prices = useQuery(pricesQuery);
  const [entering, setEntering] = useState(false);
  const unpriced = useQuery({
    queryKey: ["prices", defaultModel],
    queryFn: () => ask(api.GET("/api/price", { params: { query: { model: defaultModel } } })),
    enabled: defaultModel !== builtin,
    select: ({ known }) => !known,
  }).data;

  return (
    <Section
      title="Prices"
      lead="US dollars for a million tokens. A run keeps the prices of the day that it began."
      actions={
        <Button icon={Plus} onClick={() => setEntering(true)}>
          Enter a price
        </Button>
      }
    >
      {unpriced && (
        <Notice tone="warn" title={`${defaultModel} has no price`}>
          Its runs will show their cost as {unknown}, and cannot have a budget, until you enter one.
        </Notice>
      )}
      <Loaded query={prices}>
        {({ models }) => {
          const all = Object.entries(models);
          const own = all.filter(([, price]) => price.own);
          const listed = all.filter(([, price]) => !price.own);
          return (
            <>
              {own.length > 0 && <PriceTable title="Your prices" rows={own} />}
              <Disclosure summary={`List prices of ${plural(listed.length, "model")}`}>
                <ListPrices rows={listed} connection={defaultModel.split("/")[0]} />
              </Disclosure>
            </>
          );
        }}
      </Loaded>
      {entering && <PriceDialog model={unpriced ? defaultModel : ""} onClose={() => setEntering(false)} />}
    </Section>
  );
}

const mostRows = 25;

/** Shows the list prices that match a search. Those of the default model's connection come first. */
function ListPrices({ rows, connection }: { rows: Priced[]; connection?: string }) {
  const [search, setSearch] = useState("");
  const terms = search.toLowerCase().split(/\s+/);
  const inUse = ([model]: Priced) => Number(model.startsWith(`${connection}/`));
  const found = rows
    .filter(([model]) => terms.every((term) => model.toLowerCase().includes(term)))
    .sort((a, b) => inUse(b) - inUse(a));
  return (
    <div className="flex flex-col gap-3">
      <Field label="Find a price" className="max-w-sm">
        <Input type="search" placeholder="groq oss" value={search} onChange={({ target }) => setSearch(target.value)} />
      </Field>
      {found.length > 0 && <PriceTable title="Model" rows={found.slice(0, mostRows)} />}
      <p role="status" className="text-muted">
        {found.length === 0 && "No list price matches. A vendor's prices apply only at its own address."}
        {found.length > mostRows && `The first ${mostRows} of ${count(found.length)}. Search to see the others.`}
      </p>
    </div>
  );
}

function PriceTable({ title, rows }: { title: string; rows: Priced[] }) {
  const remove = useMutation({
    mutationFn: (model: string) => ask(api.DELETE("/api/prices", { params: { query: { model } } })),
  });
  return (
    <>
      <table className="data-table">
        <thead>
          <tr>
            <th>{title}</th>
            <th className="text-right">Input</th>
            <th className="text-right">Cached input</th>
            <th className="text-right">Output</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([model, price]) => (
            <tr key={model}>
              <td className="wrap-anywhere">
                {model}
                {price.own && (
                  <Button
                    look="quiet"
                    icon={Trash2}
                    className="-my-2 ml-1 align-middle"
                    aria-label={`Remove the price of ${model}`}
                    onClick={() => remove.mutate(model)}
                  />
                )}
              </td>
              <td className="text-right">{unitPrice(price.input)}</td>
              <td className="text-right">{unitPrice(price.cached)}</td>
              <td className="text-right">{unitPrice(price.output)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <ErrorNotice error={remove.error} />
    </>
  );
}

function PriceDialog({ model, onClose }: { model: string; onClose: () => void }) {
  const save = useMutation({
    mutationFn: (form: FormData) =>
      ask(
        api.PUT("/api/prices", {
          params: { query: { model: textIn(form, "model") } },
          body: {
            input: Number(form.get("input")),
            output: Number(form.get("output")),
            cached: numberIn(form, "cached"),
          },
        }),
      ),
    onSuccess: onClose,
  });
  const amount = { type: "number", min: 0, step: "any" };
  return (
    <FormDialog
      title="Enter a price"
      lead="US dollars for a million tokens, as on the provider's pricing page."
      onClose={onClose}
      verb="Save"
      work={save}
      draft={`price/${model}`}
      onSubmit={save.mutateAsync}
    >
      <div className="grid grid-cols-3 gap-4">
        <Field label="Model" className="col-span-3">
          <Input name="model" required defaultValue={model} placeholder="connection/id" />
        </Field>
        <Field label="Input">
          <Input name="input" required {...amount} />
        </Field>
        <Field label="Output">
          <Input name="output" required {...amount} />
        </Field>
        <Field label="Cached input">
          <Input name="cached" placeholder="As input" {...amount} />
        </Field>
      </div>
    </FormDialog>
  );
}
