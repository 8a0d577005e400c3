// A live list that can be searched. On a phone each row is a card.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useLive } from "./api";

const MOST_ROWS = 100;

export function Table<Row>(props: {
  rows: Row[];
  columns: Record<string, (row: Row) => ComponentChildren>;
  actions?: (row: Row) => ComponentChildren;
}) {
  const { rows, columns, actions } = props;
  return (
    <table class="card">
      <thead>
        <tr>
          {Object.keys(columns).map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
          {actions && <th aria-label="Actions" />}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={JSON.stringify(row)}>
            {Object.entries(columns).map(([heading, cell]) => (
              <td key={heading} data-label={heading}>
                <bdi>{cell(row)}</bdi>
              </td>
            ))}
            {actions && (
              <td>
                <div class="buttons">{actions(row)}</div>
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The route answers with a list under its own name. */
export function List<Row>(
  props: Omit<Parameters<typeof Table<Row>>[0], "rows"> & {
    route: string;
    search: string;
    none: string;
    query?: (text: string) => Record<string, string>;
  },
) {
  const { route, search, none, query } = props;
  const [text, setText] = useState("");
  const { data, error } = useLive<Record<string, Row[]>>(route, { q: text, limit: `${MOST_ROWS}`, ...query?.(text) });
  const rows = data?.[route];
  return (
    <>
      <input
        type="search"
        aria-label="Search"
        placeholder={search}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      {error && <p class="problem">{error}</p>}
      {rows?.length === 0 && <p class="empty">{text ? "Nothing matches." : none}</p>}
      {rows && rows.length > 0 && <Table rows={rows} columns={props.columns} actions={props.actions} />}
      {rows?.length === MOST_ROWS && <p class="note">These are the first {MOST_ROWS}. Search to find others.</p>}
    </>
  );
}

export function Action({ label, danger, onClick }: { label: string; danger?: boolean; onClick: () => void }) {
  return (
    <button type="button" class={danger ? "danger" : undefined} onClick={onClick}>
      {label}
    </button>
  );
}
