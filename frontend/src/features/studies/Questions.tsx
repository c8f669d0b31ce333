import type { Schemas } from "@/api/client";
import { Checkbox, Field, Select } from "@/components/ui/Field";
import { EntryList, LinesEntry, NumberEntry, TextEntry } from "./inputs";

type Question = Schemas["StudyQuestion"];
type Check = Schemas["StudyCheck"];
type Kind = Question["kind"];

const scale = { points: 7, low: "Not at all", high: "Very" };

type Props = {
  noun: string;
  resultNoun: string;
  idStart: string;
  kinds: Kind[];
  value: Question[];
  onChange: (value: Question[]) => void;
};

export function Questions({ noun, resultNoun, idStart, kinds, value, onChange }: Props) {
  const kindNames = { scale: "Scale", choice: "Choice", text: "Free text", preference: `Which ${resultNoun}` };
  const blank = (): Question => {
    let number = value.length + 1;
    while (value.some(({ id }) => id === idStart + number)) number++;
    return { id: idStart + number, kind: "scale", prompt: "", ...scale };
  };
  return (
    <EntryList noun={noun} entries={value} blank={blank} onChange={onChange}>
      {(question, change) => (
        <>
          <TextEntry
            label="Question"
            className="sm:col-span-2"
            value={question.prompt}
            onChange={(prompt) => change({ prompt })}
          />
          <Field label="Kind">
            <Select
              value={question.kind}
              onChange={(event) => change({ ...scale, ...question, kind: event.target.value as Kind })}
            >
              {kinds.map((kind) => (
                <option key={kind} value={kind}>
                  {kindNames[kind]}
                </option>
              ))}
            </Select>
          </Field>
          <TextEntry label="Name in exports" value={question.id} onChange={(id) => change({ id })} />
          {question.kind === "scale" && (
            <>
              <TextEntry label="Low end" value={question.low ?? ""} onChange={(low) => change({ low })} />
              <TextEntry label="High end" value={question.high ?? ""} onChange={(high) => change({ high })} />
              <NumberEntry
                label="Points"
                min={2}
                max={11}
                value={question.points ?? 0}
                onChange={(points) => change({ points })}
              />
            </>
          )}
          {question.kind === "choice" && (
            <LinesEntry
              label="Options, one a line"
              className="sm:col-span-3"
              value={question.options}
              onChange={(options) => change({ options })}
            />
          )}
          <div className="self-end pb-1.5">
            <Checkbox checked={question.optional ?? false} onChange={(e) => change({ optional: e.target.checked })}>
              Optional
            </Checkbox>
          </div>
        </>
      )}
    </EntryList>
  );
}

type ChecksProps = { noun: string; value: Check[]; onChange: (value: Check[]) => void };

export function Checks({ noun, value, onChange }: ChecksProps) {
  const blank = () => ({ prompt: "", options: [], pass: [] });
  return (
    <EntryList noun={noun} entries={value} blank={blank} onChange={onChange}>
      {(check, change) => (
        <>
          <TextEntry
            label="What participants read"
            className="sm:col-span-2"
            rows={2}
            value={check.prompt}
            onChange={(prompt) => change({ prompt })}
          />
          <LinesEntry
            label="Options, one a line"
            value={check.options}
            onChange={(options) => change({ options: options ?? [] })}
          />
          <LinesEntry label="Those that pass" value={check.pass} onChange={(pass) => change({ pass: pass ?? [] })} />
        </>
      )}
    </EntryList>
  );
}
