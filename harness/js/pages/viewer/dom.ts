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

/** Gives an element these children, changing only the nodes that differ. That keeps the focus, a selection, and a screen reader quiet. */
export function update(parent: Node, children: Node[]): void {
  children.forEach((child, index) => {
    const old = parent.childNodes[index] as ChildNode | undefined;
    if (!old) parent.appendChild(child);
    else if (old.cloneNode().isEqualNode(child.cloneNode())) update(old, [...child.childNodes]);
    else old.replaceWith(child);
  });
  while (parent.childNodes.length > children.length) parent.lastChild!.remove();
}

export const prefersStillness = matchMedia('(prefers-reduced-motion: reduce)');
