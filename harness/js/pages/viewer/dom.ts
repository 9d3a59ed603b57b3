// Builds the page's elements. Strings become text nodes, so a name can never become markup.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Replaces an element's children, unless they would read the same. That keeps a selection, and a screen reader quiet. */
export function update(parent: HTMLElement, children: HTMLElement[]): void {
  const isSame = (child: Node, index: number) => child.isEqualNode(parent.childNodes[index]);
  if (children.length !== parent.childNodes.length || !children.every(isSame)) parent.replaceChildren(...children);
}

export const prefersStillness = matchMedia('(prefers-reduced-motion: reduce)');
