// Turns a scene's bodies into matter.js bodies.
/** matter.js draws circles as polygons of about this many sides, and capsules get the same. */
const SIDES = 24;
/** matter.js's own density of 0.001 stands for a scene's density of 1. */
export const DENSITY = 0.001;
export const scaled = ([x, y], scale) => ({ x: x * scale, y: y * scale });
function capsulePoints([from, to], radius) {
    const across = Math.atan2(to[1] - from[1], to[0] - from[0]) + Math.PI / 2;
    return [from, to].flatMap(([x, y], end) => Array.from({ length: SIDES / 2 + 1 }, (_, i) => {
        const angle = across + Math.PI * (end + i / (SIDES / 2));
        return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    }));
}
function createPart({ Bodies, Body, Vector, Vertices }, shape, scale) {
    const { x, y } = scaled(shape.offset, scale);
    // matter.js has no massless parts.
    const options = { density: Math.max(shape.density, 1e-6) * DENSITY, isSensor: shape.sensor, angle: shape.angle };
    if ('circle' in shape)
        return Bodies.circle(x, y, shape.circle * scale, options);
    if ('box' in shape)
        return Bodies.rectangle(x, y, shape.box[0] * scale, shape.box[1] * scale, options);
    const points = 'polygon' in shape ? shape.polygon : 'capsule' in shape && capsulePoints(shape.capsule, shape.radius);
    if (!points)
        throw new Error('matter.js has no segments or chains');
    const vertices = Vertices.clockwiseSort(points.map((point) => scaled(point, scale)));
    const position = Vector.add({ x, y }, Vector.rotate(Vertices.centre(vertices), shape.angle));
    return Body.create({ ...options, position, vertices });
}
/** A body at angle 0 whose origin is at (0, 0). Its `position` is thus its centre of mass, locally. */
export function createBody(matter, def, scale) {
    const parts = def.shapes.map((shape) => createPart(matter, shape, scale));
    const [first] = def.shapes;
    const body = parts.length === 1 && first.angle === 0 ? parts[0] : matter.Body.create({ parts });
    if (def.type !== 'dynamic')
        matter.Body.setStatic(body, true);
    if (def.fixedRotation)
        matter.Body.setInertia(body, Infinity);
    // After setStatic, which overwrites the material. A body without shapes meets nothing.
    const { friction = 0, restitution = 0, category = 0, mask = 0, group = 0 } = first ?? {};
    return Object.assign(body, { friction, restitution, frictionAir: 0, collisionFilter: { category, mask, group } });
}
