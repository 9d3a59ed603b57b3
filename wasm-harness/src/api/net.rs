//! The netcode. Times are in milliseconds. Inputs and events stay JavaScript's own values.

use std::time::Duration;

use isostep::net::{
    EventLedger, FixedStep, Identities, Identity, InputQueue, Interpolator, Motion, Notice, Occurrence,
    Predictor, Reconciled, Smoother, ValueLimits,
};
use isostep::{BodyId, EventKind, JointId, ShapeId};
use wasm_bindgen::prelude::*;

use super::layouts::{EVENT_TYPES, EventPair, RemoteMotion};
use super::snapshot::RawSnapshot;
use super::value::from_js;
use super::world::RawWorld;
use super::{Numbers, Thrown, fx, vec2};

pub(super) fn duration(milliseconds: f64) -> Duration {
    Duration::from_nanos((milliseconds * 1e6 + 0.5) as u64)
}

pub(super) fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs() as f64 * 1e3 + f64::from(duration.subsec_nanos()) / 1e6
}

pub(super) fn numbers(motion: Motion) -> Vec<f64> {
    Numbers::default().motion(motion.position, motion.angle, motion.velocity, motion.angular_velocity).done()
}

#[wasm_bindgen]
pub struct RawFixedStep(FixedStep);

#[wasm_bindgen]
impl RawFixedStep {
    #[wasm_bindgen(constructor)]
    pub fn new(tick_rate: u32, max_steps: Option<u32>) -> Self {
        Self(max_steps.into_iter().fold(FixedStep::new(tick_rate), FixedStep::max_steps))
    }

    pub fn advance(&mut self, elapsed: f64) -> u32 {
        self.0.advance(duration(elapsed))
    }

    pub fn fraction(&self) -> f64 {
        self.0.fraction().to_f64()
    }
}

#[wasm_bindgen]
pub struct RawInputQueue(InputQueue<JsValue>);

#[wasm_bindgen]
impl RawInputQueue {
    #[wasm_bindgen(constructor)]
    #[allow(clippy::new_without_default, reason = "only JavaScript makes one")]
    pub fn new() -> Self {
        // An input that is not plain data has no fields in which to find presses.
        Self(InputQueue::with_values(|input| from_js(input, ValueLimits::INPUT).unwrap_or_default()))
    }

    pub fn receive(&mut self, number: u32, input: JsValue) {
        self.0.receive(number, input);
    }

    pub fn take(&mut self) -> JsValue {
        self.0.take().unwrap_or(JsValue::UNDEFINED)
    }

    pub fn acknowledged(&self) -> u32 {
        self.0.acknowledged()
    }
}

#[wasm_bindgen]
pub struct RawInterpolator(Interpolator<String>);

#[wasm_bindgen]
impl RawInterpolator {
    #[wasm_bindgen(constructor)]
    pub fn new(tick_rate: u32, delay: f64, max_delay: f64, max_extrapolation: f64, teleport: f64) -> Self {
        let buffer = Interpolator::new(tick_rate).delay_range(duration(delay), duration(max_delay));
        Self(buffer.max_extrapolation(duration(max_extrapolation)).teleport_distance(fx(teleport)))
    }

    pub fn push(&mut self, tick: f64, now: f64, ids: Vec<String>, numbers: &[f64]) {
        let motions = numbers.chunks(RemoteMotion::LENGTH).map(RemoteMotion::read).map(|body| {
            let motion = Motion::at(vec2(body.x, body.y), fx(body.angle));
            motion.moving(vec2(body.vx, body.vy), fx(body.angular_velocity)).teleports(body.teleports as u32)
        });
        self.0.push(tick as u64, duration(now), ids.into_iter().zip(motions));
    }

    pub fn advance(&mut self, now: f64) {
        self.0.advance(duration(now));
    }

    pub fn get(&self, id: &str) -> Option<Vec<f64>> {
        self.0.get(id).map(numbers)
    }

    pub fn ids(&self) -> Vec<String> {
        self.0.iter().map(|(id, _)| id.clone()).collect()
    }

    pub fn delay(&self) -> f64 {
        milliseconds(self.0.delay())
    }

    #[wasm_bindgen(js_name = renderTime)]
    pub fn render_time(&self) -> Option<f64> {
        self.0.render_time().map(milliseconds)
    }

    #[wasm_bindgen(js_name = serverTime)]
    pub fn server_time(&self, now: f64) -> Option<f64> {
        self.0.server_time(duration(now)).map(milliseconds)
    }
}

#[derive(Clone)]
struct Keyed {
    key: String,
    event: JsValue,
    pair: Option<(EventKind, [ShapeId; 2])>,
}

impl Occurrence for Keyed {
    fn is_same(&self, other: &Self) -> bool {
        self.key == other.key
    }

    fn pair(&self) -> Option<(EventKind, [ShapeId; 2])> {
        self.pair
    }
}

/// `pairs` has an [`EventPair`] for each event if they are the world's, and otherwise nothing.
fn keyed(keys: Vec<String>, events: Vec<JsValue>, pairs: &[f64]) -> Vec<Keyed> {
    let mut pairs = pairs.chunks(EventPair::LENGTH).map(EventPair::read).map(|pair| {
        let shape = |body: f64, index: f64| BodyId::from_bits(body as u32).shape(index as u16);
        Some((
            EVENT_TYPES.get(pair.kind as usize)?.0,
            [shape(pair.a, pair.shape_a), shape(pair.b, pair.shape_b)],
        ))
    });
    keys.into_iter()
        .zip(events)
        .map(|(key, event)| Keyed { key, event, pair: pairs.next().flatten() })
        .collect()
}

#[wasm_bindgen]
pub struct RawLedger(EventLedger<Keyed>);

#[wasm_bindgen]
impl RawLedger {
    #[wasm_bindgen(constructor)]
    pub fn new(tolerance: u32) -> Self {
        Self(EventLedger::new().tolerance(tolerance))
    }

    pub fn record(&mut self, tick: f64, keys: Vec<String>, events: Vec<JsValue>) {
        self.0.record(tick as u64, &keyed(keys, events, &[]));
    }

    #[wasm_bindgen(js_name = recordIn)]
    pub fn record_in(&mut self, world: &RawWorld, keys: Vec<String>, events: Vec<JsValue>, pairs: &[f64]) {
        self.0.record_in(&world.world(), &keyed(keys, events, pairs));
    }

    #[wasm_bindgen(js_name = distrustIds)]
    pub fn distrust_ids(&mut self, since_tick: f64) {
        self.0.distrust_ids(since_tick as u64);
    }

    pub fn correct(
        &mut self,
        since: f64,
        through: f64,
        ticks: &[f64],
        keys: Vec<String>,
        events: Vec<JsValue>,
    ) {
        self.0.correct(
            since as u64,
            through as u64,
            ticks.iter().map(|&tick| tick as u64).zip(keyed(keys, events, &[])),
        );
    }

    pub fn rewind(&mut self, tick: f64) {
        self.0.rewind(tick as u64);
    }

    pub fn settle(&mut self, tick: f64) {
        self.0.settle(tick as u64);
    }

    /// Pairs of a status and an event.
    pub fn drain(&mut self) -> Vec<JsValue> {
        let mut out = Vec::new();
        for notice in self.0.drain() {
            let (status, Keyed { event, .. }) = match notice {
                Notice::Delivered(keyed) => ("delivered", keyed),
                Notice::Cancelled(keyed) => ("cancelled", keyed),
                Notice::Settled(keyed) => ("settled", keyed),
                _ => continue,
            };
            out.push(status.into());
            out.push(event);
        }
        out
    }
}

/// Each call first catches up with the world, which costs little when nothing has changed.
#[wasm_bindgen]
pub struct RawIdentities(Identities);

#[wasm_bindgen]
impl RawIdentities {
    #[wasm_bindgen(constructor)]
    pub fn new(world: &RawWorld) -> Self {
        let mut identities = Self(Identities::new());
        identities.current(world);
        identities
    }

    fn current(&mut self, world: &RawWorld) -> &Identities {
        self.0.update(&world.world());
        &self.0
    }

    #[wasm_bindgen(js_name = ofBody)]
    pub fn of_body(&mut self, world: &RawWorld, id: u32, shape: Option<u16>) -> u64 {
        let (identities, id) = (self.current(world), BodyId::from_bits(id));
        shape.map_or_else(|| identities.of_body(id), |index| identities.of_shape(id.shape(index))).to_bits()
    }

    #[wasm_bindgen(js_name = ofJoint)]
    pub fn of_joint(&mut self, world: &RawWorld, id: u32) -> u64 {
        self.current(world).of_joint(JointId::from_bits(id)).to_bits()
    }

    pub fn body(&mut self, world: &RawWorld, identity: u64) -> Option<u32> {
        self.current(world).body(&world.world(), Identity::from_bits(identity)).map(BodyId::to_bits)
    }

    pub fn joint(&mut self, world: &RawWorld, identity: u64) -> Option<u32> {
        self.current(world).joint(&world.world(), Identity::from_bits(identity)).map(JointId::to_bits)
    }

    pub fn shape(&mut self, world: &RawWorld, identity: u64) -> Option<usize> {
        let shape = self.current(world).shape(&world.world(), Identity::from_bits(identity))?;
        Some(Numbers::answer().found(shape).address())
    }
}

#[wasm_bindgen]
pub struct RawPredictor(Predictor<JsValue, String>);

#[wasm_bindgen]
impl RawPredictor {
    #[wasm_bindgen(constructor)]
    pub fn new(capacity: usize, half_life: f64, snap_distance: Option<f64>) -> Self {
        let smoother = Smoother::new().half_life(duration(half_life));
        let smoother = snap_distance.map(fx).into_iter().fold(smoother, Smoother::snap_distance);
        Self(Predictor::new().capacity(capacity).with_smoother(smoother))
    }

    pub fn push(&mut self, input: JsValue) -> bool {
        self.0.push(input).is_ok()
    }

    pub fn unacknowledged(&self) -> Vec<JsValue> {
        self.0.unacknowledged().map(|(_, input)| input.clone()).collect()
    }

    pub fn acknowledged(&self) -> u32 {
        self.0.acknowledged()
    }

    /// Whether it was as predicted, unless it is outdated.
    pub fn reconcile(
        &mut self,
        snapshot: &RawSnapshot,
        game: String,
        acknowledged: u32,
    ) -> Thrown<Option<bool>> {
        let outcome = self.0.reconcile(&snapshot.get(), game, acknowledged)?;
        Ok((outcome != Reconciled::Outdated).then_some(outcome == Reconciled::Confirmed))
    }

    /// The next input, as a list of one or none. After a rollback the caller loads the game's state itself.
    #[wasm_bindgen(js_name = nextStep)]
    pub fn next_step(&mut self, world: &RawWorld, mut game: String) -> Vec<JsValue> {
        let rollbacks = self.0.rollbacks();
        let input = self.0.next_step(&mut world.world_mut(), &mut game).cloned();
        if self.0.rollbacks() != rollbacks {
            world.note_restore();
        }
        input.map_or_else(Vec::new, |input| vec![input])
    }

    pub fn rollbacks(&self) -> f64 {
        self.0.rollbacks() as f64
    }

    pub fn fade(&mut self, elapsed: f64) {
        self.0.smoother_mut().fade(duration(elapsed));
    }

    pub fn motion(&self, world: &RawWorld, body: u32, fraction: f64) -> Thrown<Vec<f64>> {
        Ok(numbers(self.0.smoother().motion(&world.world(), BodyId::from_bits(body), fx(fraction))?))
    }
}
