//! Turns the engine's events, which are between shapes, into signals between nodes.

use std::rc::Rc;

use godot::prelude::*;
use isostep::{Event, EventKind, ShapeId};
use isostep_godot_classes::Role;

use super::member::is_within;
use super::{Member, Stage};
use crate::blueprint::Part;
use crate::convert::vector2;
use crate::rules::Touch;

impl Stage {
    /// The body, area or tile layer that a shape belongs to.
    pub fn owner_of(&self, shape: ShapeId) -> Option<Rc<Member>> {
        let body = self.tree.borrow().body(shape.body)?.clone();
        let Some(Part::Body { areas, .. }) = &body.part else { return None };
        let area = (!areas.is_empty())
            .then(|| self.read(|world| Some(world.shape(shape).ok()?.user_data)))
            .flatten();
        match area.and_then(|area| areas.get(area.checked_sub(1)? as usize)) {
            Some(area) => self.tree.borrow().by_node.get(area).cloned(),
            None => Some(body),
        }
    }

    /// Emits the signals of the last step.
    pub(super) fn emit_events(&self) {
        if !self.tree.borrow().has_monitors {
            return;
        }
        let events = self.world.borrow().events().to_vec();
        // With beginnings first, a body that goes from one tile to the next never leaves the layer.
        let is_end = |event: &&Event| matches!(event.kind, EventKind::ContactEnd | EventKind::SensorEnd);
        for event in events.iter().filter(|event| !is_end(event)).chain(events.iter().filter(is_end)) {
            let is_overlap = matches!(event.kind, EventKind::SensorBegin | EventKind::SensorEnd);
            let shapes =
                if is_overlap || event.a < event.b { [event.a, event.b] } else { [event.b, event.a] };
            let place = self.state.borrow().touches.binary_search_by_key(&shapes, |touch| touch.shapes);
            if is_end(&event) {
                if let Ok(index) = place {
                    let touch = self.state.borrow_mut().touches.remove(index);
                    self.announce(&touch, "exited");
                }
                continue;
            }
            let [Some(a), Some(b)] = shapes.map(|shape| self.owner_of(shape)) else { continue };
            match (event.hit, place) {
                _ if !a.is_monitor && !b.is_monitor => {}
                (Some(hit), _) => {
                    let [a, b] = if shapes[0] == event.a { [a, b] } else { [b, a] };
                    for (own, other, normal) in [(&a, &b, -hit.normal), (&b, &a, hit.normal)] {
                        let (point, speed) = (vector2(hit.point), hit.speed.to_f64());
                        self.emit(own, "hit", other, vslice![point, vector2(normal), speed]);
                    }
                }
                (None, Err(index)) => {
                    let touch = Touch { shapes, nodes: [a.path.clone(), b.path.clone()], is_overlap };
                    let is_first = !self.has_twin(&touch);
                    self.state.borrow_mut().touches.insert(index, touch.clone());
                    if is_first {
                        self.emit_both(&touch, "entered");
                    }
                }
                (None, Ok(_)) => {}
            }
        }
    }

    /// Whether the state has a touch between the same two nodes.
    fn has_twin(&self, touch: &Touch) -> bool {
        let (touches, body) = (&self.state.borrow().touches, touch.shapes[0].body);
        let of_body = touches[touches.partition_point(|other| other.shapes[0].body < body)..].iter();
        of_body.take_while(|other| other.shapes[0].body == body).any(|other| other.nodes == touch.nodes)
    }

    fn announce(&self, touch: &Touch, change: &str) {
        if !self.has_twin(touch) {
            self.emit_both(touch, change);
        }
    }

    fn emit_both(&self, touch: &Touch, change: &str) {
        let members = touch.nodes.each_ref().map(|path| self.tree.borrow().by_path.get(path).cloned());
        let [Some(a), Some(b)] = &members else { return };
        for (own, other) in [(a, b), (b, a)].into_iter().take(if touch.is_overlap { 1 } else { 2 }) {
            let is_area = other.class.is_some_and(|class| class.role == Role::Area);
            self.emit(own, &format!("{}_{change}", if is_area { "area" } else { "body" }), other, &[]);
        }
    }

    fn emit(&self, own: &Rc<Member>, signal: &str, other: &Member, rest: &[Variant]) {
        if own.is_monitor && other.is_live() {
            let arguments = [&[signal.to_variant(), other.node.to_variant()], rest].concat();
            self.call(own, &"emit_signal".into(), &arguments);
        }
    }

    /// Ends the touches of a node that is about to be despawned, while there is still a node to name in the signal.
    pub(super) fn end_touches(&self, path: &str) {
        loop {
            let involves = |touch: &Touch| touch.nodes.iter().any(|node| is_within(node, path));
            let Some(index) = self.state.borrow().touches.iter().position(involves) else { return };
            let touch = self.state.borrow_mut().touches.remove(index);
            self.announce(&touch, "exited");
        }
    }

    /// What a monitoring node touches, each once.
    pub fn touching(&self, member: &Member) -> Vec<Rc<Member>> {
        let (tree, mut others) = (self.tree.borrow(), Vec::<Rc<Member>>::new());
        for Touch { nodes: [a, b], is_overlap, .. } in &self.state.borrow().touches {
            let other =
                if *a == member.path { Some(b) } else { (*b == member.path && !is_overlap).then_some(a) };
            let other = other.and_then(|path| tree.by_path.get(path));
            others
                .extend(other.filter(|other| !others.iter().any(|known| Rc::ptr_eq(known, other))).cloned());
        }
        others
    }
}
