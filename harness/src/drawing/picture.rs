//! A world as an SVG file, with earlier ticks as fading outlines.

use std::collections::HashMap;

use isostep::{Body, BodyId, BodyKind, Figure, LineKind, World};

use super::{Bounds, Placement, color, frame, points_down};
use crate::description::{Point, point};
use crate::markup::escape;

/// More earlier ticks than this would only blot the picture.
const MOST_EARLIER_TICKS: usize = 48;

/// The longer side of the picture, and the band for its caption, in pixels.
const PIXELS: f64 = 1000.0;
const CAPTION: f64 = 28.0;

/// One body at one tick.
#[derive(Clone, Copy, PartialEq)]
struct Mark {
    body: BodyId,
    figure: usize,
    at: Placement,
    kind: LineKind,
}

/// Gathers the ticks of a run to draw.
pub struct Picture {
    figures: Vec<Figure>,
    /// The index of each figure, so that equal bodies share one.
    known: HashMap<Figure, usize>,
    /// Where the moving bodies began.
    start: Bounds,
    /// The moving bodies on earlier ticks.
    earlier: Vec<Vec<Mark>>,
    /// Of the ticks offered so far, every `stride`th is kept.
    offered: usize,
    stride: usize,
}

/// Takes the world to pixels.
struct Camera {
    view: Bounds,
    size: Point,
    /// Pixels for each unit of x and of y. The second is negative if y points up.
    scale: Point,
}

impl Camera {
    fn pixel(&self, point: Point) -> Point {
        [0, 1].map(|axis| self.size[axis] / 2.0 + (point[axis] - self.view.center()[axis]) * self.scale[axis])
    }

    /// The attributes that put a figure in its place.
    fn place(&self, mark: &Mark) -> String {
        let ([x, y], [sx, sy]) = (self.pixel(mark.at.position), self.scale);
        let degrees = mark.at.angle.to_degrees();
        format!(
            r##"href="#f{}" transform="translate({x:.2} {y:.2}) scale({sx:.6e} {sy:.6e}) rotate({degrees:.3})""##,
            mark.figure
        )
    }
}

impl Picture {
    /// A picture of a run that starts with this world.
    pub fn new(world: &World) -> Self {
        let mut picture = Self {
            figures: Vec::new(),
            known: HashMap::new(),
            start: Bounds::EMPTY,
            earlier: Vec::new(),
            offered: 0,
            stride: 1,
        };
        picture.start = picture.moving(world).iter().map(|mark| picture.bounds(mark)).collect();
        picture
    }

    /// Adds the moving bodies, as they are now, as outlines.
    pub fn add_tick(&mut self, world: &World) {
        if self.offered.is_multiple_of(self.stride) {
            let marks = self.moving(world);
            self.earlier.push(marks);
        }
        self.offered += 1;
        if self.earlier.len() > MOST_EARLIER_TICKS {
            self.earlier = std::mem::take(&mut self.earlier).into_iter().step_by(2).collect();
            self.stride *= 2;
        }
    }

    fn moving(&mut self, world: &World) -> Vec<Mark> {
        world.moving_bodies().map(|body| self.mark(&body)).collect()
    }

    fn mark(&mut self, body: &Body<'_>) -> Mark {
        let figure = *self.known.entry(body.figure()).or_insert_with_key(|figure| {
            self.figures.push(figure.clone());
            self.figures.len() - 1
        });
        let kind = match body.kind() {
            BodyKind::Static => LineKind::Static,
            BodyKind::Kinematic => LineKind::Kinematic,
            BodyKind::Dynamic if body.is_asleep() => LineKind::Asleep,
            BodyKind::Dynamic => LineKind::Dynamic,
        };
        Mark { body: body.id(), figure, at: Placement::of(body), kind }
    }

    fn bounds(&self, mark: &Mark) -> Bounds {
        mark.at.bounds(&self.figures[mark.figure])
    }

    fn fixed(&mut self, world: &World) -> Vec<Mark> {
        let fixed = world.bodies().filter(|body| body.kind() == BodyKind::Static);
        fixed.map(|body| self.mark(&body)).collect()
    }

    /// The part of the world that holds the earlier ticks and the world as it is now.
    pub fn view(&mut self, world: &World) -> Bounds {
        let (fixed, moving) = (self.fixed(world), self.moving(world));
        let action = self.earlier.iter().flatten().chain(&moving).map(|mark| self.bounds(mark));
        let scenery = fixed.iter().map(|mark| self.bounds(mark)).collect();
        frame(scenery, self.start, action, world.units_per_meter().to_f64())
    }

    /// Draws the world as it is now over the earlier ticks. `y_down` overrides what gravity suggests.
    pub fn finish(mut self, world: &World, name: &str, y_down: Option<bool>) -> String {
        let (fixed, moving, view) = (self.fixed(world), self.moving(world), self.view(world));
        let meter = world.units_per_meter().to_f64();
        let scale = PIXELS / view.longer_side();
        let y_down = y_down.unwrap_or(points_down(point(world.gravity()), meter));
        let size = view.size().map(|side| (side * scale).max(0.4 * PIXELS).round());
        let camera = Camera { view, size, scale: [scale, if y_down { scale } else { -scale }] };

        let shown = Bounds::disc(view.center(), view.longer_side() / 2.0);
        let solid = |marks: &[Mark]| -> String {
            marks
                .iter()
                .filter(|mark| self.bounds(mark).overlaps(shown))
                .map(|mark| solid(world, &camera, mark))
                .collect()
        };
        let [width, height] = size;
        let caption = format!("{}, tick {}; {:.1} units across", escape(name), world.tick(), width / scale);
        [
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{0}" viewBox="0 0 {width} {0}">"#, height + CAPTION),
            r##"<rect width="100%" height="100%" fill="#fbfcfd"/>"##.into(),
            format!("<defs>\n{}</defs>", self.definitions(scale)),
            format!(r#"<g stroke-width="{:.6e}" stroke-linejoin="round" fill-opacity="0.35">"#, 1.25 / scale),
            solid(&fixed) + &self.outlines(&camera, &moving) + &solid(&moving) + "</g>",
            format!("<g fill=\"{0}\" stroke=\"{0}\" stroke-width=\"1.5\">\n{1}</g>", color(LineKind::Joint), joints(world, &camera)),
            format!(r##"<rect y="{height}" width="100%" height="{CAPTION}" fill="#fff"/>"##),
            format!(r##"<text x="10" y="{}" font-family="sans-serif" font-size="13" fill="#5b6675">{caption}</text>"##, height + 18.0),
            "</svg>\n".into(),
        ]
        .join("\n")
    }

    fn definitions(&self, scale: f64) -> String {
        let sensor = format!(
            r#" fill="{0}" fill-opacity="0.15" stroke="{0}" stroke-dasharray="{1:.6e}""#,
            color(LineKind::Sensor),
            5.0 / scale
        );
        let define = |(index, figure): (usize, &Figure)| {
            let styled = (figure.sensor.iter().map(|path| (path, &*sensor)))
                .chain(figure.solid.iter().map(|path| (path, "")))
                .chain([(&figure.lines, r#" fill="none""#)]);
            let paths = styled
                .filter(|(path, _)| !path.is_empty())
                .map(|(path, style)| format!(r#"<path d="{path}"{style}/>"#));
            format!("<g id=\"f{index}\">{}</g>\n", paths.collect::<String>())
        };
        self.figures.iter().enumerate().map(define).collect()
    }

    /// The earlier ticks, older ones fainter, without the bodies that had already come to where they are.
    fn outlines(&self, camera: &Camera, last: &[Mark]) -> String {
        let mut svg = String::new();
        for (index, marks) in self.earlier.iter().enumerate() {
            let next = self.earlier.get(index + 1).map_or(last, Vec::as_slice);
            let next: HashMap<_, _> = next.iter().map(|mark| (mark.body, mark.at)).collect();
            let opacity = 0.15 + 0.45 * (index + 1) as f64 / self.earlier.len() as f64;
            svg += &format!("<g fill=\"none\" stroke-opacity=\"{opacity:.2}\">\n");
            let moved = marks.iter().filter(|mark| next.get(&mark.body) != Some(&mark.at));
            svg.extend(
                moved.map(|mark| format!("<use {} stroke=\"{}\"/>\n", camera.place(mark), color(mark.kind))),
            );
            svg += "</g>\n";
        }
        svg
    }
}

fn solid(world: &World, camera: &Camera, mark: &Mark) -> String {
    let name = world.body(mark.body).ok().and_then(|body| body.name());
    let title = name.map(|name| format!("<title>{}</title>", escape(name))).unwrap_or_default();
    let color = color(mark.kind);
    format!("<use {} fill=\"{color}\" stroke=\"{color}\">{title}</use>\n", camera.place(mark))
}

fn joints(world: &World, camera: &Camera) -> String {
    let draw = |joint: isostep::Joint<'_>| {
        let [[x1, y1], [x2, y2]] =
            [joint.anchor_a(), joint.anchor_b()].map(|anchor| camera.pixel(point(anchor)));
        format!(
            "<line x1=\"{x1:.2}\" y1=\"{y1:.2}\" x2=\"{x2:.2}\" y2=\"{y2:.2}\"/>\
             <circle cx=\"{x1:.2}\" cy=\"{y1:.2}\" r=\"1.5\"/><circle cx=\"{x2:.2}\" cy=\"{y2:.2}\" r=\"1.5\"/>\n"
        )
    };
    world.joints().map(draw).collect()
}
