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
