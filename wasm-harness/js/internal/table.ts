// The shape of the generated tables. They mirror `Type`, `Field` and `Variant` in core/src/schema.

export type Table =
  | { is: 'flag' | 'number' | 'bits' | 'wide' | 'text' | 'vector' }
  | { is: 'whole'; low: number; high: number }
  | { is: 'pair' | 'list' | 'optional' | 'changes'; of: Table }
  | { is: 'word'; words: string[] }
  | { is: 'record'; fields: Field[] }
  | { is: 'choice'; variants: Variant[] };

export interface Field {
  key: string;
  of: Table;
  required?: true;
  /** Its own keys stand among those of the object that holds it. */
  flat?: true;
}

/** An object is of the variant whose key it has. */
export interface Variant {
  key: string;
  tag: number;
  fields: Field[];
}

export interface Placed {
  field: Field;
  /** Its place from 1, after those of the flat records that hold it. */
  places: number[];
}

/** A record or a choice, by key. */
export interface Layout {
  fields: Map<string, Placed>;
  required: Placed[];
  /** The place from 1 of a record's flat choice, or 0. */
  choice: number;
  variants: Map<string, Variant>;
}

const layouts = new Map<Table, Layout>();

function lay(layout: Layout, table: Table, outer: number[]): void {
  if (table.is === 'choice') {
    [layout.choice, layout.variants] = [outer[0] ?? 0, new Map(table.variants.map((each) => [each.key, each]))];
  } else if (table.is === 'record') {
    table.fields.forEach((field, index) => {
      const placed = { field, places: [...outer, index + 1] };
      if (field.flat) return lay(layout, field.of, placed.places);
      layout.fields.set(field.key, placed);
      if (field.required) layout.required.push(placed);
    });
  }
}

export function layoutOf(table: Table): Layout {
  let layout = layouts.get(table);
  if (!layout) {
    layouts.set(table, (layout = { fields: new Map(), required: [], choice: 0, variants: new Map() }));
    lay(layout, table, []);
  }
  return layout;
}
