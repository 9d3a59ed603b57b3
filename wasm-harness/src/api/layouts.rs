//! What the engine measures, as flat numbers. Each layout is written here once, with its names: it becomes a
//! method of [`Numbers`], and a function in `js/generated/readers.ts` that reads it back. Requests go the other way.

use isostep::net::protocol::{GuestCore, ReplayCore};
use isostep::net::{GuestStats, SeatStats};
use isostep::{
    Body, BodyId, CastHit, ContactPoint, Event, EventKind, Fx, Hit, Joint, Movement, NearHit, ShapeId,
    Surface, Vec2,
};

use super::Numbers;

/// A line is the name in TypeScript, the method of [`Numbers`] that writes it, and its value.
macro_rules! layouts {
    ($($name:ident($($argument:ident: $type:ty),*) { $($key:ident: $method:ident = $value:expr,)* })*) => {
        impl Numbers {$(
            pub(super) fn $name(&mut self, $($argument: $type),*) -> &mut Self {
                self$(.$method($value))*
            }
        )*}

        #[cfg(test)]
        const LAYOUTS: &[(&str, &[(&str, &str)])] =
            &[$((stringify!($name), &[$((stringify!($key), stringify!($method))),*])),*];
    };
}

/// A request is a struct of numbers here, and a function in TypeScript that takes them by name.
macro_rules! requests {
    ($($name:ident { $($field:ident),* })*) => {
        $(
            /// What the caller left out is NaN.
            pub(super) struct $name { $(pub $field: f64),* }

            impl $name {
                #[allow(dead_code, reason = "only some requests come in lists")]
                pub(super) const LENGTH: usize = [$(stringify!($field)),*].len();

                pub(super) fn read(numbers: &[f64]) -> Self {
                    let mut numbers = numbers.iter().copied();
                    Self { $($field: numbers.next().unwrap_or(f64::NAN)),* }
                }
            }
        )*

        #[cfg(test)]
        const REQUESTS: &[(&str, &[&str])] = &[$((stringify!($name), &[$(stringify!($field)),*])),*];
    };
}

requests! {
    Filter { mask, category, group, sensors, ignore }
    Move { vx, vy, up_x, up_y, max_slope, step_height, snap_distance, mass, drop_through }
    RemoteMotion { x, y, angle, vx, vy, angular_velocity, teleports }
    HostSettings { checksum_interval, record, max_lag, grace }
    EventPair { kind, a, shape_a, b, shape_b }
}

layouts! {
    motion(position: Vec2, angle: Fx, velocity: Vec2, spin: Fx) {
        x: fx = position.x,
        y: fx = position.y,
        angle: fx = angle,
        vx: fx = velocity.x,
        vy: fx = velocity.y,
        angularVelocity: fx = spin,
    }
    body_state(body: Body<'_>) {
        mass: fx = body.mass(),
        inertia: fx = body.inertia(),
        centerOfMass: vec2 = body.center_of_mass(),
        asleep: flag = body.is_asleep(),
        realVelocity: vec2 = body.real_velocity(),
    }
    point(body: Body<'_>, point: Vec2) {
        inWorld: vec2 = body.world_point(point),
        onBody: vec2 = body.local_point(point),
        velocity: vec2 = body.velocity_at(point),
    }
    joint_state(joint: Joint<'_>) {
        bodyA: body = joint.body_a(),
        bodyB: body = joint.body_b(),
        anchorA: vec2 = joint.anchor_a(),
        anchorB: vec2 = joint.anchor_b(),
        axis: vec2 = joint.axis(),
        angle: fx = joint.angle(),
        travel: fx = joint.travel(),
        length: fx = joint.length(),
        rest: fx = joint.rest(),
        force: vec2 = joint.force(),
        torque: fx = joint.torque(),
        maxTorque: fx = joint.max_torque(),
        collide: flag = joint.collides(),
    }
    contact(contact: ContactPoint) {
        shape: whole = contact.shape.index.into(),
        other: body = contact.other.body,
        otherShape: whole = contact.other.index.into(),
        point: vec2 = contact.point,
        normal: vec2 = contact.normal,
        separation: fx = contact.separation,
        force: fx = contact.force,
    }
    sensor_overlap(sensor: ShapeId, visitor: ShapeId) {
        sensor: body = sensor.body,
        sensorShape: whole = sensor.index.into(),
        visitor: body = visitor.body,
        visitorShape: whole = visitor.index.into(),
    }
    found(shape: ShapeId) {
        body: body = shape.body,
        shape: whole = shape.index.into(),
    }
    near_hit(hit: &NearHit) {
        body: body = hit.shape.body,
        shape: whole = hit.shape.index.into(),
        point: vec2 = hit.point,
        distance: fx = hit.distance,
    }
    cast_hit(hit: &CastHit) {
        body: body = hit.shape.body,
        shape: whole = hit.shape.index.into(),
        point: vec2 = hit.point,
        normal: vec2 = hit.normal,
        fraction: fx = hit.fraction,
        distance: fx = hit.distance,
    }
    movement(moved: &Movement) {
        position: vec2 = moved.position,
        velocity: vec2 = moved.velocity,
        groundVelocity: vec2 = moved.ground_velocity,
        crushed: flag = moved.crushed,
        isGrounded: flag = moved.ground.is_some(),
    }
    surface(surface: &Surface) {
        body: body = surface.shape.body,
        shape: whole = surface.shape.index.into(),
        point: vec2 = surface.point,
        normal: vec2 = surface.normal,
    }
    changed_body(id: BodyId, exists: bool) {
        id: whole = id.to_bits(),
        exists: flag = exists,
    }
    polyline(lines: u32, color: u32, body: Option<BodyId>) {
        lines: whole = lines,
        color: whole = color,
        body: whole = body.map_or(0, BodyId::to_bits),
    }
    pose(body: Body<'_>) {
        id: whole = body.id().to_bits(),
        x: fx = body.position().x,
        y: fx = body.position().y,
        angle: fx = body.angle(),
    }
    appearance(look: u32, shapes_digest: u64) {
        look: whole = look,
        shapesDigest: count = shapes_digest,
    }
    seat_stats(stats: &SeatStats) {
        connected: flag = stats.connected,
        roundTrip: millis = stats.round_trip,
        silence: millis = stats.silence,
        lateInputs: count = stats.late_inputs,
        skippedInputs: count = stats.skipped_inputs,
        refused: count = stats.refused,
        desyncs: count = stats.desyncs,
        bytesReceived: count = stats.bytes_received,
        bytesSent: count = stats.bytes_sent,
    }
    guest_stats(stats: &GuestStats) {
        confirmedTick: count = stats.confirmed_tick,
        predictedTick: count = stats.predicted_tick,
        rollbacks: count = stats.rollbacks,
        resimulatedTicks: count = stats.resimulated_ticks,
        frames: count = stats.frames,
        checksums: count = stats.checksums,
        desyncs: count = stats.desyncs,
        joins: count = stats.joins,
        skippedInputs: count = stats.skipped_inputs,
        refused: count = stats.refused,
        lag: millis = stats.lag,
        roundTrip: millis = stats.round_trip,
        silence: millis = stats.silence,
        bytesReceived: count = stats.bytes_received,
        bytesSent: count = stats.bytes_sent,
        badPackets: count = stats.bad_packets,
    }
    guest_progress(guest: &GuestCore) {
        fraction: fx = guest.fraction(),
        inputDelay: whole = guest.input_delay().into(),
        confirmedCommands: count = guest.confirmed_commands(),
        hasView: flag = guest.has_view(),
        hasConfirmedSlot: flag = guest.confirmed_slot().is_some(),
        confirmedSlot: whole = guest.confirmed_slot().unwrap_or(0) as u32,
    }
    replay_facts(replay: &ReplayCore) {
        firstTick: count = replay.first_tick(),
        length: count = replay.length(),
        rulesVersion: whole = replay.rules_version(),
    }
    pair_event(event: &Event) {
        type: event_type = event.kind,
        a: whole = event.a.body.to_bits(),
        shapeA: whole = event.a.index.into(),
        b: whole = event.b.body.to_bits(),
        shapeB: whole = event.b.index.into(),
    }
    hit(hit: Hit) {
        point: vec2 = hit.point,
        normal: vec2 = hit.normal,
        speed: fx = hit.speed,
    }
}

pub(super) const EVENT_TYPES: [(EventKind, &str); 5] = [
    (EventKind::ContactBegin, "contactBegin"),
    (EventKind::ContactEnd, "contactEnd"),
    (EventKind::SensorBegin, "sensorBegin"),
    (EventKind::SensorEnd, "sensorEnd"),
    (EventKind::Hit, "hit"),
];

impl Numbers {
    fn body(&mut self, id: BodyId) -> &mut Self {
        self.whole(id.to_bits())
    }

    fn event_type(&mut self, kind: EventKind) -> &mut Self {
        self.whole(EVENT_TYPES.iter().take_while(|(other, _)| *other != kind).count() as u32)
    }
}

#[cfg(test)]
mod tests {
    use std::{env, fs};

    use super::{EVENT_TYPES, LAYOUTS, REQUESTS};

    /// The layouts that TypeScript also writes, to give a restored world its events back.
    const WRITTEN_BACK: [&str; 2] = ["pair_event", "hit"];

    fn writer(name: &str, keys: &[(&str, &str)]) -> String {
        let values = keys.iter().map(|(key, method)| match *method {
            "vec2" => format!("given.{key}.x, given.{key}.y"),
            "event_type" => format!("EVENT_TYPES.indexOf(given.{key})"),
            _ => format!("given.{key}"),
        });
        let (name, values) = (pascal_case(name), values.collect::<Vec<_>>().join(", "));
        format!("\nexport const write{name} = (given: ReturnType<typeof read{name}>) =>\n  [{values}];\n")
    }

    fn pascal_case(name: &str) -> String {
        name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
    }

    fn generate() -> String {
        let types = EVENT_TYPES.map(|(_, name)| format!("'{name}'")).join(", ");
        let mut text = format!(
            "// Generated from src/api/layouts.rs by its test. Do not edit.\n\n\
             import type {{ Reader }} from '../internal/reader.js';\n\n\
             export const EVENT_TYPES = [{types}] as const;\n"
        );
        for (name, keys) in LAYOUTS {
            text += &format!("\nexport const read{} = (reader: Reader) => ({{\n", pascal_case(name));
            for (key, method) in *keys {
                let read = match *method {
                    "fx" | "whole" | "number" | "count" | "millis" => "reader.number()",
                    "vec2" => "reader.vector()",
                    "flag" => "reader.flag()",
                    "body" => "reader.body()",
                    "event_type" => "EVENT_TYPES[reader.number()]",
                    _ => panic!("TypeScript has no way to read what `{method}` writes"),
                };
                text += &format!("  {key}: {read},\n");
            }
            text += "});\n";
            if WRITTEN_BACK.contains(name) {
                text += &writer(name, keys);
            }
        }
        for (name, fields) in REQUESTS {
            let keys: Vec<_> =
                fields.iter().map(|field| field[..1].to_owned() + &pascal_case(field)[1..]).collect();
            let (types, values) = (keys.join("?: number; "), keys.join(" ?? NaN, given."));
            text += &format!("\nexport const write{name} = (given: {{ {types}?: number }}) =>\n");
            text += &format!("  [given.{values} ?? NaN];\n");
        }
        text
    }

    #[test]
    fn the_typescript_readers_are_fresh() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/js/generated/readers.ts");
        if env::var_os("UPDATE").is_some() {
            fs::write(path, generate()).unwrap();
        }
        let is_fresh = fs::read_to_string(path).unwrap().replace('\r', "") == generate();
        assert!(is_fresh, "{path} is stale: UPDATE=1 cargo test -p isostep-wasm");
    }
}
