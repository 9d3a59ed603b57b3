//! The lines that `isostep run` prints.

use std::collections::BTreeMap;

use isostep::{Body, BodyId, Event, EventKind, Vec2, World};

use crate::{Result, output};

/// Prints ticks of one run.
pub struct TickPrinter {
    json: bool,
    /// As JSON strings. Bodies that are gone stay here, since the end of a contact still names them.
    names: BTreeMap<BodyId, String>,
}

impl TickPrinter {
    pub fn new(json: bool, world: &World) -> Self {
        let mut printer = Self { json, names: BTreeMap::new() };
        printer.learn_names(world);
        printer
    }

    /// Call this after any tick that may have spawned a body.
    pub fn learn_names(&mut self, world: &World) {
        for body in world.bodies().filter(|_| self.json) {
            if let Some(name) = body.name() {
                self.names.entry(body.id()).or_insert_with(|| serde_json::Value::from(name).to_string());
            }
        }
    }

    pub fn print(&self, world: &World) -> Result<()> {
        let (tick, hash) = (world.tick(), world.hash());
        if !self.json {
            let awake = world.moving_bodies().filter(|body| !body.is_asleep());
            let (bodies, awake) = (world.body_count(), awake.count());
            return output::line(format_args!("tick {tick}  hash {hash}  bodies {bodies}  awake {awake}"));
        }
        // Numbers are written from their bits: a float could not hold them all.
        let bodies: Vec<_> = world.bodies().map(|body| self.body(&body)).collect();
        let events: Vec<_> = world.events().iter().map(|event| self.event(event)).collect();
        let (bodies, events) = (bodies.join(","), events.join(","));
        output::line(format_args!(
            r#"{{"tick":{tick},"hash":"{hash}","bodies":{{{bodies}}},"events":[{events}]}}"#
        ))
    }

    fn name(&self, id: BodyId) -> String {
        self.names.get(&id).cloned().unwrap_or_else(|| format!("\"{id}\""))
    }

    fn body(&self, body: &Body) -> String {
        format!(
            r#"{}:{{"position":{},"angle":{},"velocity":{},"angularVelocity":{},"asleep":{}}}"#,
            self.name(body.id()),
            pair(body.position()),
            body.angle(),
            pair(body.velocity()),
            body.angular_velocity(),
            body.is_asleep()
        )
    }

    fn event(&self, event: &Event) -> String {
        let kind = match event.kind {
            EventKind::ContactBegin => "contactBegin",
            EventKind::ContactEnd => "contactEnd",
            EventKind::SensorBegin => "sensorBegin",
            EventKind::SensorEnd => "sensorEnd",
            EventKind::Hit => "hit",
            _ => "other",
        };
        let hit = event.hit.map_or(String::new(), |hit| {
            format!(r#","point":{},"normal":{},"speed":{}"#, pair(hit.point), pair(hit.normal), hit.speed)
        });
        format!(r#"{{"type":"{kind}","a":{},"b":{}{hit}}}"#, self.name(event.a.body), self.name(event.b.body))
    }
}

fn pair(vector: Vec2) -> String {
    format!("[{},{}]", vector.x, vector.y)
}
