import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Query } from "../data/api.ts";
import { address, go } from "../data/navigation.ts";
import { useShell } from "./shell.ts";
import { inputTime } from "./time.tsx";

interface Props {
  /** The part of the address that the fields do not give. */
  base: Query;
  submit: string;
  children: ComponentChildren;
  /** Fields that are folded away, unless `showsMore`. */
  more?: ComponentChildren;
  showsMore?: boolean;
}

/** Puts its fields into the address. They are the browser's until then, so no update can disturb the typing. */
export function FilterForm({ base, submit, children, more, showsMore }: Props) {
  function onSubmit(event: Event) {
    event.preventDefault();
    const query = { ...base };
    for (const field of (event.currentTarget as HTMLFormElement).querySelectorAll<HTMLInputElement>("[name]")) {
      // With its zone, so that a colleague who gets the link sees the same hours.
      const isTime = field.type === "datetime-local" && field.value;
      query[field.name] = isTime ? new Date(field.value).toJSON() : field.value.trim();
    }
    go(address(query));
  }
  return (
    <search>
      <form class="filters" onSubmit={onSubmit}>
        {children}
        <button type="submit">{submit}</button>
        {more && (
          <details open={showsMore}>
            <summary>More filters</summary>
            <div class="filters">{more}</div>
          </details>
        )}
      </form>
    </search>
  );
}

interface FieldProps {
  label: string;
  name: string;
  query: Query;
}

export function TextFilter({ label, name, query, hint }: FieldProps & { hint?: string }) {
  return (
    <label class={name === "text" || name === "name" ? "grows" : undefined}>
      {label}
      <input name={name} defaultValue={query[name]} placeholder={hint} spellcheck={false} autocapitalize="off" />
    </label>
  );
}

export function TimeFilter({ label, name, query }: FieldProps) {
  return (
    <label class="when">
      {label}
      <input type="datetime-local" name={name} defaultValue={inputTime(Date.parse(query[name] ?? "")).slice(0, 16)} />
    </label>
  );
}

/** `choices` has each value's words. */
export function ChoiceFilter({ label, name, query, choices }: FieldProps & { choices: [string, string][] }) {
  const [chosen, setChosen] = useState(query[name] ?? choices[0]?.[0]);
  return (
    <label>
      {label}
      <select name={name} value={chosen} onChange={(event) => setChosen(event.currentTarget.value)}>
        {choices.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

/** With `one`, no choice stands for all. */
export function TenantFilter({ query, one }: { query: Query; one?: boolean }) {
  const { tenants } = useShell().session;
  const field = { label: "Tenant", name: "tenant", query };
  if (tenants === "all") return <TextFilter {...field} hint={one ? "default" : "All"} />;
  const own = tenants.map((name): [string, string] => [name, name]);
  return own.length > 1 ? <ChoiceFilter {...field} choices={one ? own : [["", "All"], ...own]} /> : null;
}

export const CALL_STATUSES = [
  "succeeded",
  "unknown",
  "awaiting-approval",
  "approved",
  "unstarted",
  "running",
  "failed",
  "denied",
  "cancelled",
  "conflict",
  "abandoned",
].map((status): [string, string] => [status, status.replace("-", " ").replace(/^./, (first) => first.toUpperCase())]);
