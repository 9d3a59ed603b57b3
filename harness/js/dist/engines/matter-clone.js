// matter.js with a restore that clones its whole engine, contacts and caches included.
import { deserialize, serialize } from './clone.js';
import { matterAdapter, World } from './matter.js';
export function matterCloneAdapter(matter) {
    const counter = matter.Common;
    return {
        ...matterAdapter(matter),
        save({ engine, entries, joints }) {
            // Listeners are functions, which no clone carries. A new World adds its own.
            const bare = { ...engine, events: undefined };
            return serialize({ engine: bare, entries: [...entries], joints: [...joints], nextId: counter._nextId });
        },
        restore(saved, scene) {
            const { engine, entries, joints, nextId } = deserialize(saved);
            const world = new World(matter, scene, engine);
            for (const [id, entry] of entries)
                world.entries.set(id, entry);
            for (const [joint, constraint] of joints)
                world.joints.set(joint, constraint);
            counter._nextId = nextId;
            return world;
        },
    };
}
