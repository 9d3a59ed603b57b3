// Carries out the harness's plan through an adapter. Plan and Trace mirror src/engine/plan.rs.
import { checksum } from './checksum.js';
import { digest, listFields, toHex } from './fields.js';
import './impure.js';
import { motionsOf, Run } from './run.js';
import { calls, startRun, watch } from './watch.js';
/** Stands for an error that is not a number, which JSON cannot carry. */
const BOUNDLESS = 1e300;
const bounded = (error) => (error < BOUNDLESS ? error : BOUNDLESS);
/** The size of a turn, the short way round. */
const turn = (from, to) => Math.abs(signedTurn(from, to));
const signedTurn = (from, to) => to - from - 2 * Math.PI * Math.round((to - from) / (2 * Math.PI));
function observe(run) {
    const state = run.state();
    return { motions: motionsOf(state), hash: checksum(state) };
}
/** Follows a restored run beside the recorded straight one, and raises `curve` to its position errors. */
function follow(run, straight, curve) {
    const stray = { identical: true, firstDifferentTick: null, position: 0, angle: 0, velocity: 0 };
    for (let after = 0; after < curve.length; after++) {
        run.step();
        const [actual, expected] = [observe(run), straight.get(run.tick)];
        if (actual.hash === expected.hash)
            continue;
        stray.identical = false;
        stray.firstDifferentTick ??= run.tick;
        for (const [id, a] of expected.motions) {
            const b = actual.motions.get(id);
            if (!b)
                continue;
            const gap = (field) => bounded(Math.hypot(a[field][0] - b[field][0], a[field][1] - b[field][1]));
            curve[after] = Math.max(curve[after], gap('position'));
            stray.position = Math.max(stray.position, gap('position'));
            stray.velocity = Math.max(stray.velocity, gap('velocity'));
            stray.angle = Math.max(stray.angle, bounded(turn(a.angle, b.angle)));
        }
    }
    run.free();
    return stray;
}
/** How far any body has turned from its first angle, counting whole turns. */
class TurnMeter {
    largest = 0;
    bodies = new Map();
    add(motions) {
        for (const [id, { angle }] of motions) {
            const body = this.bodies.get(id) ?? { last: angle, total: 0 };
            const total = body.total + signedTurn(body.last, angle);
            this.bodies.set(id, { last: angle, total });
            if (Math.abs(total) > this.largest)
                this.largest = bounded(Math.abs(total));
        }
    }
}
function frame(tick, motions) {
    const poses = [...motions].map(([id, { position, angle }]) => ({ id, x: position[0], y: position[1], angle }));
    return { tick, bodies: poses.filter(({ x, y, angle }) => Number.isFinite(x + y + angle)) };
}
/** Finds what would let runs agree without having been put to the test. */
class FlawMeter {
    firstHash;
    changed = false;
    lost;
    add(tick, { hash, motions }) {
        this.changed ||= hash !== (this.firstHash ??= hash);
        for (const [id, { position, angle }] of motions) {
            if (!Number.isFinite(position[0] + position[1] + angle)) {
                this.lost ??= `the pose of body "${id}" is not a finite number at tick ${tick}`;
            }
        }
    }
    get flaw() {
        return this.lost ?? (this.changed ? null : 'the state never changed');
    }
}
/** The straight run, and what the restores need of it. Only one world exists at a time. */
async function runStraight(setup, plan) {
    const trace = { hashes: [], digests: [], saves: [], state: '', frames: [] };
    const [moments, starts, turns] = [new Map(), [], new TurnMeter()];
    const end = Math.max(plan.until, (plan.restoreAt.at(-1) ?? -Infinity) + plan.driftTicks);
    let run = await (plan.from ? Run.restore(setup, plan.from.tick, plan.from.bytes) : Run.create(setup));
    const flaws = new FlawMeter();
    let anyBody = false;
    for (;;) {
        const { tick } = run;
        const moment = observe(run);
        anyBody ||= moment.motions.size > 0;
        flaws.add(tick, moment);
        if (tick <= plan.until) {
            trace.hashes.push(moment.hash);
            if (plan.digests)
                trace.digests.push(await digest(run.state()));
            turns.add(moment.motions);
            const isFrame = (plan.framesEvery && tick % plan.framesEvery === 0) || plan.framesAt.includes(tick);
            if (isFrame && tick >= plan.framesFrom)
                trace.frames.push(frame(tick, moment.motions));
        }
        if (tick === plan.inspectAt)
            trace.state = toHex(new TextEncoder().encode(JSON.stringify(listFields(run.state()))));
        if (plan.saveAt.includes(tick))
            trace.saves.push({ tick, bytes: run.save() });
        if (plan.restoreAt.includes(tick))
            starts.push({ tick, bytes: run.save() });
        if (tick <= (starts.at(-1)?.tick ?? -Infinity) + plan.driftTicks)
            moments.set(tick, moment);
        if (tick >= end)
            break;
        if (plan.roundTrip) {
            const saved = run.save();
            run.free();
            run = await Run.restore(setup, tick, saved);
        }
        run.step();
    }
    run.free();
    if (!anyBody && !plan.from)
        throw new Error('state() never listed a body, so there is nothing to compare');
    return { trace: { ...trace, largestTurn: turns.largest, flaw: flaws.flaw }, moments, starts };
}
async function carryOut(setup, plan) {
    const { trace, moments, starts } = await runStraight(setup, plan);
    const curve = (wanted) => new Array(wanted && starts.length > 0 ? plan.driftTicks : 0).fill(0);
    const [restoredCurve, poseOnlyCurve] = [curve(true), curve(plan.control)];
    const [restored, poseOnly] = [[], []];
    for (const { tick, bytes } of starts) {
        restored.push(follow(await Run.restore(setup, tick, bytes), moments, restoredCurve));
        if (!plan.control)
            continue;
        poseOnly.push(follow(await Run.fromMotions(setup, tick, moments.get(tick).motions), moments, poseOnlyCurve));
    }
    return { ...trace, restored, poseOnly, restoredCurve, poseOnlyCurve, calls: calls() };
}
function lacking(adapter, ...names) {
    const missing = names.filter((name) => typeof adapter[name] !== 'function');
    return missing.length > 0 ? `the adapter does not export these functions: ${missing.join(', ')}` : null;
}
/** Answers the harness's requests. The first loads the adapter, so that its extremes apply to that too. */
export function serve(load) {
    let exports;
    return async (request) => {
        const { scene, script, plan } = JSON.parse(new TextDecoder().decode(request));
        startRun(plan);
        exports ??= await watch('import', load);
        const adapter = exports.create ? exports : (exports.default ?? exports);
        const [cannotRun, cannotSave] = [lacking(adapter, 'create', 'step', 'state'), lacking(adapter, 'save', 'restore')];
        if (cannotRun)
            throw new Error(cannotRun);
        const possible = cannotSave ? { ...plan, saveAt: [], restoreAt: [] } : plan;
        const trace = await carryOut({ adapter: adapter, scene, script }, possible);
        return new TextEncoder().encode(JSON.stringify({ ...trace, cannotSave }));
    };
}
