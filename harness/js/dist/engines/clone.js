// Writes a graph of plain objects and arrays as text, with its cycles and the exact value of each number.
// It is what `structuredClone` and `v8.serialize` do, in a form that every runtime can read.
export function serialize(root) {
    const indexes = new Map([[root, 0]]);
    const slot = (value) => {
        if (typeof value === 'function')
            throw new Error('a function cannot be cloned');
        if (typeof value === 'object' && value !== null) {
            if (!indexes.has(value))
                indexes.set(value, indexes.size);
            return [indexes.get(value)];
        }
        if (Object.is(value, -0))
            return ['-0'];
        return value === undefined || (typeof value === 'number' && !Number.isFinite(value)) ? [`${value}`] : value;
    };
    const nodes = [];
    // The loop also reaches the objects that `slot` adds on the way.
    for (const node of indexes.keys()) {
        nodes.push(Array.isArray(node) ? node.map(slot) : Object.fromEntries(Object.entries(node).map(([key, value]) => [key, slot(value)])));
    }
    return JSON.stringify(nodes);
}
export function deserialize(text) {
    const nodes = JSON.parse(text);
    for (const node of nodes) {
        for (const [key, slot] of Object.entries(node)) {
            if (!Array.isArray(slot))
                continue;
            const [held] = slot;
            node[key] = typeof held === 'number' ? nodes[held] : held === 'undefined' ? undefined : Number(held);
        }
    }
    return nodes[0];
}
