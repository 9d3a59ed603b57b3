//! The netcode. Times are in milliseconds. Inputs and events are JavaScript's own values, and are not looked at.

use std::time::Duration;

use isostep::BodyId;
use isostep::net::{
    EventLedger, FixedStep, InputQueue, Interpolator, Motion, Notice, Occurrence, Predictor, Reconciled,
    Smoother, ValueLimits,
};
use wasm_bindgen::prelude::*;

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
        let motions = numbers.as_chunks().0.iter().map(|&[x, y, angle, vx, vy, spin, teleports]| {
            Motion::at(vec2(x, y), fx(angle)).moving(vec2(vx, vy), fx(spin)).teleports(teleports as u32)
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
        let mut ids = Vec::new();
        self.0.iter().for_each(|(id, _)| ids.push(id.clone()));
        ids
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
}

impl Occurrence for Keyed {
    fn is_same(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

#[inline(never)]
fn keyed(keys: Vec<String>, events: Vec<JsValue>) -> Vec<Keyed> {
    let mut all = Vec::new();
    for (key, event) in keys.into_iter().zip(events) {
        all.push(Keyed { key, event });
    }
    all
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
        self.0.record(tick as u64, &keyed(keys, events));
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
            ticks.iter().map(|&tick| tick as u64).zip(keyed(keys, events)),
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
        let mut inputs = Vec::new();
        self.0.unacknowledged().for_each(|(_, input)| inputs.push(input.clone()));
        inputs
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
