// The adapter for matter.js. It has no snapshots, so a restore is what servers do: rebuild the world,
// then reapply each body's position, angle, velocities and sleep state. matter-clone.ts has the exact restore.
import { createBody, DENSITY, scaled } from './matter-bodies.js';
/** matter.js is tuned for pixels. */
const PIXELS_PER_METER = 40;
/** matter.js gives velocities per sixtieth of a second, whatever the step. */
const BASE_RATE = 60;
/** matter.js gives bodies this many times their true inertia, so a torque must be as much larger. */
const INERTIA_FACTOR = 4;
export class World {
    matter;
    scene;
    entries = new Map();
    joints = new Map();
    spawned = new Set();
    engine;
    /** Pixels per scene unit. */
    scale;
    constructor(matter, scene, engine) {
        this.matter = matter;
        this.scene = scene;
        this.scale = PIXELS_PER_METER / scene.unitsPerMeter;
        // matter.js counts time in milliseconds.
        const gravity = { ...scaled(scene.gravity, this.scale), scale: 1e-6 };
        this.engine = engine ?? matter.Engine.create({ gravity, enableSleeping: scene.sleep });
        matter.Events.on(this.engine, 'collisionStart', ({ pairs }) => this.ignoreJoined(pairs));
    }
    /** Bodies that share a joint pass through each other: the solver skips a sensor's pairs. */
    ignoreJoined(pairs) {
        for (const [joint, { bodyA, bodyB }] of this.joints) {
            for (const pair of joint.collide ? [] : pairs) {
                const parents = [pair.bodyA.parent, pair.bodyB.parent];
                if (parents.includes(bodyA) && parents.includes(bodyB))
                    pair.isSensor = true;
            }
        }
    }
    /** Where the centre of mass is when the origin is at a point of the scene. */
    centerAt(origin, center, angle) {
        return this.matter.Vector.add(scaled(origin, this.scale), this.matter.Vector.rotate(center, angle));
    }
    add(def, placement) {
        const { Body, Composite, Sleeping } = this.matter;
        const body = createBody(this.matter, def, this.scale);
        const entry = { def, body, center: { ...body.position } };
        const { position, angle, velocity, spin, asleep } = placement ?? {
            position: this.centerAt(def.position, entry.center, def.angle),
            angle: def.angle,
            velocity: scaled(def.velocity, this.scale / BASE_RATE),
            spin: def.fixedRotation ? 0 : def.angularVelocity / BASE_RATE,
            asleep: false,
        };
        Body.setPosition(body, position);
        Body.setAngle(body, angle);
        if (def.type === 'kinematic')
            entry.drive = { velocity, spin };
        if (def.type === 'dynamic') {
            Body.setVelocity(body, velocity);
            Body.setAngularVelocity(body, spin);
        }
        if (asleep)
            Sleeping.set(body, true);
        Composite.add(this.engine.world, body);
        this.entries.set(def.id, entry);
    }
    join(joint) {
        const { Composite, Constraint, Vector } = this.matter;
        const [a, b] = [this.entries.get(joint.bodyA), this.entries.get(joint.bodyB)];
        const point = ({ body, center }, anchor) => Vector.rotate(Vector.sub(scaled(anchor, this.scale), center), body.angle);
        const constraint = Constraint.create({
            ...{ bodyA: a.body, pointA: point(a, joint.localAnchorA), bodyB: b.body, pointB: point(b, joint.localAnchorB) },
            length: joint.type === 'distance' ? joint.length * this.scale : 0,
            stiffness: 1,
        });
        Composite.add(this.engine.world, constraint);
        this.joints.set(joint, constraint);
    }
    remove(id) {
        for (const [joint, constraint] of this.joints) {
            if (joint.bodyA !== id && joint.bodyB !== id)
                continue;
            this.matter.Composite.remove(this.engine.world, constraint);
            this.joints.delete(joint);
        }
        this.matter.Composite.remove(this.engine.world, this.entries.get(id).body);
        this.entries.delete(id);
    }
    apply(input) {
        const { Body, Sleeping, Vector } = this.matter;
        const entry = this.entries.get(input.body);
        const { body, drive } = entry;
        // Mass is density times area, so it too depends on the scale.
        const massScale = DENSITY * this.scale ** 2;
        if ('position' in input)
            Body.setPosition(body, this.centerAt(input.position, entry.center, body.angle));
        if ('velocity' in input && drive)
            drive.velocity = scaled(input.velocity, this.scale / BASE_RATE);
        if (body.isStatic)
            return;
        Sleeping.set(body, false);
        if ('velocity' in input) {
            Body.setVelocity(body, scaled(input.velocity, this.scale / BASE_RATE));
        }
        else if ('impulse' in input) {
            const change = scaled(input.impulse, (massScale * this.scale) / BASE_RATE / body.mass);
            Body.setVelocity(body, Vector.add(Body.getVelocity(body), change));
        }
        else if ('force' in input) {
            Body.applyForce(body, body.position, scaled(input.force, massScale * this.scale * 1e-6));
        }
        else if ('torque' in input) {
            body.torque += input.torque * INERTIA_FACTOR * massScale * this.scale ** 2 * 1e-6;
        }
    }
    /** matter.js never tests a sleeping body against a static one, even one that moves. */
    wakeNear(mover) {
        const { Bounds, Sleeping } = this.matter;
        for (const { body } of this.scene.sleep ? this.entries.values() : []) {
            if (!body.isStatic && Bounds.overlaps(body.bounds, mover.bounds))
                Sleeping.set(body, false);
        }
    }
    /** Does by hand what matter.js has no setting for, as its users do. */
    prepare({ def, body, drive }) {
        const { Body, Vector } = this.matter;
        const seconds = 1 / this.scene.tickRate;
        if (drive) {
            // The published types lack the third parameter, which gives the body the velocity of its move.
            const carry = Body;
            carry.setPosition(body, Vector.add(body.position, Vector.mult(drive.velocity, BASE_RATE * seconds)), true);
            carry.setAngle(body, body.angle + drive.spin * BASE_RATE * seconds, true);
            if (drive.spin || drive.velocity.x || drive.velocity.y)
                this.wakeNear(body);
        }
        if (body.isStatic || body.isSleeping)
            return;
        if (def.linearDamping)
            Body.setVelocity(body, Vector.div(Body.getVelocity(body), 1 + def.linearDamping * seconds));
        if (def.angularDamping) {
            Body.setAngularVelocity(body, Body.getAngularVelocity(body) / (1 + def.angularDamping * seconds));
        }
        if (def.gravityScale !== 1) {
            const { gravity } = this.engine;
            Body.applyForce(body, body.position, Vector.mult(gravity, gravity.scale * body.mass * (def.gravityScale - 1)));
        }
    }
    step() {
        this.entries.forEach((entry) => this.prepare(entry));
        this.matter.Engine.update(this.engine, 1000 / this.scene.tickRate);
    }
    placement({ body, drive }) {
        const { Body } = this.matter;
        const { velocity, spin } = drive ?? { velocity: Body.getVelocity(body), spin: Body.getAngularVelocity(body) };
        return { position: body.position, angle: body.angle, velocity, spin, asleep: body.isSleeping };
    }
    motion(entry) {
        const { position, angle, velocity, spin, asleep } = this.placement(entry);
        const origin = this.matter.Vector.sub(position, this.matter.Vector.rotate(entry.center, angle));
        const point = ({ x, y }, rate) => [(x * rate) / this.scale, (y * rate) / this.scale];
        const angularVelocity = spin * BASE_RATE;
        return { position: point(origin, 1), angle, velocity: point(velocity, BASE_RATE), angularVelocity, asleep };
    }
}
export function matterAdapter(matter) {
    return {
        create(scene) {
            const world = new World(matter, scene);
            scene.bodies.forEach((body) => world.add(body));
            scene.joints.forEach((joint) => world.join(joint));
            return world;
        },
        step(world, inputs) {
            for (const input of inputs) {
                if ('spawn' in input) {
                    world.add(input.spawn);
                    world.spawned.add(input.spawn);
                }
                else if ('remove' in input) {
                    world.remove(input.remove);
                }
                else {
                    world.apply(input);
                }
            }
            world.step();
        },
        save(world) {
            const bodies = [...world.entries].map(([id, entry]) => {
                return { id, spawned: world.spawned.has(entry.def) ? entry.def : undefined, placement: world.placement(entry) };
            });
            return JSON.stringify({ bodies, joints: [...world.joints.keys()].map(({ id }) => id) });
        },
        restore(saved, scene) {
            const { bodies, joints } = JSON.parse(saved);
            const world = new World(matter, scene);
            const defs = new Map(scene.bodies.map((body) => [body.id, body]));
            for (const { id, spawned, placement } of bodies) {
                world.add(spawned ?? defs.get(id), placement);
                if (spawned)
                    world.spawned.add(spawned);
            }
            scene.joints.filter(({ id }) => joints.includes(id)).forEach((joint) => world.join(joint));
            return world;
        },
        state(world) {
            return { bodies: Object.fromEntries([...world.entries].map(([id, entry]) => [id, world.motion(entry)])) };
        },
    };
}
