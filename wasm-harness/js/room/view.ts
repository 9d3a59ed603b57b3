// What each player may see of a room: a game's `view`, as the engine takes it.

import { callable, knownKeys, refuse } from '../internal/check.js';
import { freeze, type Frozen, textOf, type Tree } from '../internal/plain.js';
import type { Entity } from './entity.js';
import type { Member } from './member.js';
import { FIRST_ID_KEY, type Members } from './members.js';

type Merged<Union> = (Union extends unknown ? (value: Union) => void : never) extends (value: infer All) => void ? All : never;

/** An entity of any collection. It may lack the fields of the others. */
export type AnyEntity<Kinds> = Entity<Partial<Merged<Kinds[keyof Kinds]>>>;

/** What one player may see. Static bodies that belong to no entity are the level, which everyone sees. Nothing else is sent. */
export interface View<Kinds = Record<string, object>> {
  /** `false` hides an entity. `true` shows it with all its fields. A list shows its body, and only those fields. */
  entity(entity: AnyEntity<Kinds>, collection: keyof Kinds & string): boolean | readonly string[] | null | undefined;
  /**
   * Whether the guest simulates a visible entity itself, with the definition's `predict`. It draws the others a little
   * in the past. By default it predicts those whose id is the player's name.
   */
  predicted?(entity: AnyEntity<Kinds>, collection: keyof Kinds & string): boolean;
  /** Plain data that becomes the guest's `room.state`. Default `{}`. */
  state?: object;
}

/** A view, resolved. */
export interface Selection {
  /** For each entity, its body's id and then one of the numbers below. */
  listed: number[];
  /** The guest's room, as `room.serialize` has it. */
  text: string;
}

const [HIDDEN, INTERPOLATED, PREDICTED] = [0, 1, 2];
const KEYS = ['entity', 'predicted', 'state'];

/** An entity's text, made once for all the players who see the same fields of it. */
class EntityText {
  #tree: Tree | undefined;
  #fields: readonly string[] = [];
  #text: string | undefined;

  constructor(readonly member: Member) {}

  of(fields: true | readonly string[]): string {
    const { member } = this;
    const tree = (this.#tree ??= member.save([member.home.name], member.id));
    if (fields === true) return tree.text;
    const last = this.#fields;
    if (this.#text !== undefined && fields.length === last.length && fields.every((key, at) => key === last[at])) return this.#text;
    let text = `{"id":${JSON.stringify(member.id)}`;
    for (const key of fields) {
      const value = key === 'id' ? undefined : tree.values[tree.keys!.indexOf(key)];
      if (value !== undefined) text += `,${JSON.stringify(key)}:${textOf(value)}`;
    }
    this.#fields = [...fields];
    return (this.#text = `${text}}`);
  }
}

/** @internal Resolves the views of one tick. The room must not change meanwhile. */
export class Selector<Kinds> {
  readonly #collections: { name: keyof Kinds & string; opening: string; entities: EntityText[] }[];
  readonly #predicts: boolean;
  /** That of the last view. Players often share one. */
  #state: Frozen;

  constructor(collections: Iterable<Members>, predicts: boolean) {
    this.#predicts = predicts;
    this.#collections = Array.from(collections, ({ name, all }, at) => ({
      name: name as keyof Kinds & string,
      opening: `${at > 0 ? ',' : ''}${JSON.stringify(name)}:{"added":${FIRST_ID_KEY},"entities":[`,
      entities: all.map((member) => new EntityText(member)),
    }));
  }

  select(view: View<Kinds>, player: string): Selection {
    knownKeys(view, KEYS, 'a view');
    callable((view as { entity: unknown }).entity, "a view's `entity`");
    this.#state = freeze(view.state ?? {}, ['view', 'state'], this.#state);
    const listed: number[] = [];
    let text = `{"state":${textOf(this.#state)},"collections":{`;
    for (const { name, opening, entities } of this.#collections) {
      let separator = '';
      text += opening;
      for (const each of entities) {
        const { body, id } = each.member;
        const entity = each.member.entity as AnyEntity<Kinds>;
        const fields = view.entity(entity, name);
        if (!fields) {
          listed.push(body, HIDDEN);
          continue;
        }
        if (fields !== true && !Array.isArray(fields)) refuse(`the view of ${name}.${id}`, 'a boolean or a list of fields', fields);
        const isPredicted = this.#predicts && (view.predicted ? view.predicted(entity, name) : id === player);
        listed.push(body, isPredicted ? PREDICTED : INTERPOLATED);
        text += separator + each.of(fields);
        separator = ',';
      }
      text += ']}';
    }
    return { listed, text: `${text}},"events":[]}` };
  }
}
