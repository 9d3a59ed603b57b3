//! The world as coloured lines, for any renderer.

mod figure;
mod outline;
mod pen;

use super::World;
use crate::collide::{Aabb, Collider, ColliderRef};
use crate::def::{BodyId, BodyKind, setters};
use crate::math::local::Local;
use crate::math::{Fx, Vec2};
pub use figure::Figure;
use pen::Pen;

/// What [`World::debug_lines`] draws. By default, all shapes and joints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DebugOptions {
    /// Two opposite corners of a box in the world. What lies wholly outside it is left out.
    pub view: Option<[Vec2; 2]>,
    /// The outline of each convex part of each shape. A circle has a spoke, to show how it has turned.
    pub shapes: bool,
    /// A cross on each anchor, and lines from one body through both anchors to the other.
    pub joints: bool,
    /// A cross on each contact, and a line along its normal.
    pub contacts: bool,
    /// The bounding box of each convex part.
    pub bounds: bool,
}

impl DebugOptions {
    /// Shapes and joints, in the whole world.
    pub const fn new() -> Self {
        Self { view: None, shapes: true, joints: true, contacts: false, bounds: false }
    }

    /// Sets [`view`](field@Self::view).
    #[must_use]
    pub fn view(self, corner: impl Into<Vec2>, opposite: impl Into<Vec2>) -> Self {
        Self { view: Some([corner.into(), opposite.into()]), ..self }
    }

    setters! {
        shapes: bool => shapes,
        joints: bool => joints,
        contacts: bool => contacts,
        bounds: bool => bounds,
    }
}

impl Default for DebugOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// What a line shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineKind {
    /// A solid shape of a static body.
    Static,
    /// A solid shape of a kinematic body.
    Kinematic,
    /// A solid shape of a dynamic body that is awake.
    Dynamic,
    /// A solid shape of a sleeping body.
    Asleep,
    /// A sensor, on any kind of body.
    Sensor,
    /// A joint.
    Joint,
    /// A contact.
    Contact,
    /// A bounding box.
    Bounds,
}

impl LineKind {
    /// As `0xRRGGBB`. Each can be seen on both white and black. The viewer and the reports use them too.
    #[inline]
    pub const fn color(self) -> u32 {
        match self {
            Self::Static => 0x768190,
            Self::Kinematic => 0x2e9e4f,
            Self::Dynamic => 0x3b82f6,
            Self::Asleep => 0xa89868,
            Self::Sensor => 0xd97706,
            Self::Joint => 0xb455e0,
            Self::Contact => 0xef4444,
            Self::Bounds => 0x0ea5a5,
        }
    }
}

/// One line of [`World::debug_lines`], in the world's units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DebugLine {
    /// One end.
    pub from: Vec2,
    /// The other.
    pub to: Vec2,
    /// What it shows, which gives its [colour](LineKind::color).
    pub kind: LineKind,
    /// The body whose shape or bounds it shows. Joints and contacts have none.
    pub body: Option<BodyId>,
}

/// Takes the points of a polyline, what it shows, and its body.
type DrawPolyline<'a> = &'a mut dyn FnMut(&[Vec2], LineKind, Option<BodyId>);

impl World {
    /// Calls `draw` with each line of a picture of the world. The order of the lines is not fixed.
    ///
    /// ```
    /// # use isostep::{BodyDef, DebugOptions, ShapeDef, World, WorldDef};
    /// # let mut world = World::new(&WorldDef::new())?;
    /// world.spawn(&BodyDef::fixed().shape(ShapeDef::rectangle(4, 2)))?;
    /// let mut lines = Vec::new();
    /// world.debug_lines(&DebugOptions::new().view((-8, -6), (8, 6)), |line| lines.push(line));
    /// assert_eq!(lines.len(), 4);
    /// # Ok::<(), isostep::Error>(())
    /// ```
    pub fn debug_lines(&self, options: &DebugOptions, mut draw: impl FnMut(DebugLine)) {
        self.debug_polylines(options, &mut |points, kind, body| {
            for index in 1..points.len() {
                draw(DebugLine { from: points[index - 1], to: points[index], kind, body });
            }
        });
    }

    /// The same lines joined into polylines, for the npm package.
    #[doc(hidden)]
    pub fn debug_polylines(&self, options: &DebugOptions, draw: DrawPolyline<'_>) {
        let (units, colliders) = (self.state.settings.units, self.colliders());
        let [a, b] = options.view.unwrap_or([Vec2::from([Fx::MIN; 2]), Vec2::from([Fx::MAX; 2])]);
        let (low, high) = (a.min(b), a.max(b));
        let mut pen = Pen::new(draw, units, [low, high]);
        let cell = |corner: Vec2| Aabb::around(corner, Local::ZERO, Local::ZERO, units);
        let view = Aabb { min: cell(low).min, max: cell(high).max };

        let mut draw_collider = |which: ColliderRef| {
            let collider = colliders.get(which);
            pen.body = Some(collider.key.body());
            if options.shapes {
                pen.kind = self.line_kind(collider);
                let rotation = || self.body_of(collider).motion.angle.rotation();
                pen.outline(collider.origin, colliders.hull(which), rotation);
            }
            if options.bounds {
                pen.kind = LineKind::Bounds;
                pen.bounds(&collider.bounds);
            }
        };
        if options.shapes || options.bounds {
            colliders.within(&view, &mut draw_collider);
        }

        (pen.kind, pen.body) = (LineKind::Joint, None);
        for joint in self.joints().filter(|_| options.joints) {
            let ends = [(joint.body_a(), joint.anchor_a()), (joint.body_b(), joint.anchor_b())];
            pen.visible_line(ends[0].1, ends[1].1);
            for (body, anchor) in ends {
                pen.cross(anchor);
                // The origin of a static body is often far from its shapes, and means nothing to the joint.
                if let Some(body) = self.body(body).ok().filter(|body| body.kind() != BodyKind::Static) {
                    pen.visible_line(body.center_of_mass(), anchor);
                }
            }
        }

        pen.kind = LineKind::Contact;
        for contact in self.all_contacts().filter(|_| options.contacts) {
            if let Some(measured) = self.measure(contact, contact.pair.a.body()) {
                pen.cross(measured.point);
                pen.visible_line(measured.point, measured.point + measured.normal * (units.per_meter() / 4));
            }
        }
    }

    fn line_kind(&self, collider: &Collider) -> LineKind {
        match collider {
            Collider { sensor: true, .. } => LineKind::Sensor,
            Collider { key, .. } if key.is_static() => LineKind::Static,
            Collider { dynamic: false, .. } => LineKind::Kinematic,
            _ if self.body_of(collider).is_asleep() => LineKind::Asleep,
            _ => LineKind::Dynamic,
        }
    }
}
