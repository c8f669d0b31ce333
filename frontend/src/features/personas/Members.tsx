import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { PenLine } from "lucide-react";
import { useState } from "react";
import { api, ask } from "@/api/client";
import type { Member, PersonaSet } from "@/api/personas";
import { count } from "@/components/format";
import { describeLabels } from "@/components/personas/labels";
import { Badge } from "@/components/ui/Badge";
import { Button } from "@/components/ui/Button";
import { Checkbox, Input, Select } from "@/components/ui/Field";
import { Empty, Loaded } from "@/components/ui/States";
import { Chosen } from "./Chosen";
import { PersonaDialog } from "./PersonaDialog";
import { useTicks } from "./useTicks";

const pageSize = 50;

export type Filter = { search?: string; tag?: string };

type Props = { set: PersonaSet; filter: Filter; onFilter: (filter: Filter) => void; onShow: (set: string) => void };

export function Members({ set, filter, onFilter, onShow }: Props) {
  const shown = { set: set.name, ...filter };
  const [offset, setOffset] = useState(0);
  const [ticked, setTicked] = useTicks(shown);
  const [editing, setEditing] = useState<Member | "new">();
  const query = { ...shown, offset, limit: pageSize };
  const page = useQuery({
    queryKey: ["personas", query],
    queryFn: () => ask(api.GET("/api/personas", { params: { query } })),
    placeholderData: keepPreviousData,
  });
  // The last page may lose all its personas, as when their tag is removed.
  if (offset > 0 && !page.isPlaceholderData && page.data?.personas.length === 0) setOffset(offset - pageSize);
  const narrow = (next: Filter) => {
    onFilter(next);
    setOffset(0);
    setTicked([]);
  };
  const tags = [...new Set([...(page.data?.tags ?? []), ...(filter.tag ? [filter.tag] : [])])];
  const write = (
    <Button icon={PenLine} onClick={() => setEditing("new")}>
      Write a persona
    </Button>
  );

  const list = ({ personas, total }: { personas: Member[]; total: number }) => {
    if (personas.length === 0) {
      return (
        <Empty title="No persona matches" action={<Button onClick={() => narrow({})}>Show them all</Button>}>
          Search looks at the starts of a persona's words, and at its id.
        </Empty>
      );
    }
    const keys = ticked === "all" ? personas.map(({ key }) => key) : ticked;
    const size = ticked === "all" ? total : ticked.length;
    const toggle = (key: number) => setTicked(keys.includes(key) ? keys.filter((k) => k !== key) : [...keys, key]);
    return (
      <div className="card px-5">
        <div className="sticky top-0 z-10 flex min-h-12 flex-wrap items-center justify-between gap-x-4 border-b bg-surface">
          <Checkbox checked={size === total} onChange={() => setTicked(size === total ? [] : "all")}>
            {size > 0 ? `${count(size)} of ${count(total)} chosen` : `Choose all ${count(total)}`}
          </Checkbox>
          {size > 0 && !page.isPlaceholderData && (
            <Chosen
              selection={ticked === "all" ? shown : { ...shown, keys }}
              size={size}
              tags={tags}
              onShow={onShow}
              onDone={() => narrow(filter)}
            />
          )}
        </div>
        <ul className="divide-y">
          {personas.map((member) => (
            <Row
              key={member.key}
              member={member}
              ticked={keys.includes(member.key)}
              onTick={() => toggle(member.key)}
              onEdit={() => setEditing(member)}
            />
          ))}
        </ul>
        {total > pageSize && (
          <nav aria-label="Pages" className="flex items-center justify-between gap-3 border-t py-3">
            <Button data-repeats disabled={offset === 0} onClick={() => setOffset(offset - pageSize)}>
              Previous
            </Button>
            <span className="text-muted">
              {count(offset + 1)} to {count(offset + personas.length)} of {count(total)}
            </span>
            <Button data-repeats disabled={offset + pageSize >= total} onClick={() => setOffset(offset + pageSize)}>
              Next
            </Button>
          </nav>
        )}
      </div>
    );
  };

  return (
    <>
      {set.count === 0 ? (
        <Empty title="Fill this set" action={write}>
          Write a persona, import a file, generate some, or copy them from another set.
        </Empty>
      ) : (
        <>
          <search className="flex flex-wrap gap-2">
            <Input
              type="search"
              aria-label="Search personas"
              placeholder="Search a persona's words, or an id"
              className="grow basis-60"
              value={filter.search ?? ""}
              onChange={({ target }) => narrow({ ...filter, search: target.value || undefined })}
            />
            {tags.length > 0 && (
              <Select
                aria-label="Tag"
                className="w-40"
                value={filter.tag ?? ""}
                onChange={({ target }) => narrow({ ...filter, tag: target.value || undefined })}
              >
                <option value="">Any tag</option>
                {tags.map((tag) => (
                  <option key={tag}>{tag}</option>
                ))}
              </Select>
            )}
            {write}
          </search>
          <Loaded query={page}>{list}</Loaded>
        </>
      )}
      {editing && (
        <PersonaDialog
          set={set.name}
          member={editing === "new" ? undefined : editing}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}

type RowProps = { member: Member; ticked: boolean; onTick: () => void; onEdit: () => void };

function Row({ member, ticked, onTick, onEdit }: RowProps) {
  return (
    <li className="flex items-start py-3">
      <Checkbox aria-label={`Choose ${member.id}`} checked={ticked} onChange={onTick} />
      <div className="flex-1">
        <button type="button" className="w-full scroll-mt-16 rounded-sm text-left hover:text-accent" onClick={onEdit}>
          <span className="sr-only">Edit: </span>
          <span className="line-clamp-2">{member.text.slice(0, 600)}</span>
        </button>
        <div className="mt-0.5 flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
          {member.tags.map((tag) => (
            <Badge key={tag} tone="accent">
              {tag}
            </Badge>
          ))}
          <span>{[member.id, ...describeLabels(member.labels)].join(" · ")}</span>
        </div>
      </div>
    </li>
  );
}
