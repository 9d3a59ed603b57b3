//! How far a run and its ghost are apart in one frame.

use std::collections::BTreeMap;

use crate::engine::Frame;
use crate::report::{SceneReport, wording};
use crate::terminal;

#[derive(Default)]
pub struct Gap<'a> {
    /// The largest distance and the largest turn, each with its body. `None` if it is zero.
    position: Option<(f64, &'a str)>,
    angle: Option<(f64, &'a str)>,
    /// A body that only one of the runs has.
    lone: Option<&'a str>,
}

impl<'a> Gap<'a> {
    pub fn between(run: &'a Frame, ghost: &'a Frame) -> Self {
        let mut unpaired: BTreeMap<_, _> = ghost.bodies.iter().map(|pose| (&*pose.id, pose)).collect();
        let mut gap = Self::default();
        for a in &run.bodies {
            let Some(b) = unpaired.remove(&*a.id) else {
                gap.lone = Some(&a.id);
                continue;
            };
            let turn = a.angle - b.angle;
            let errors = [(a.x - b.x).hypot(a.y - b.y), turn.sin().atan2(turn.cos()).abs()];
            for (largest, error) in [&mut gap.position, &mut gap.angle].into_iter().zip(errors) {
                if error > largest.map_or(0.0, |(largest, _)| largest) {
                    *largest = Some((error, &a.id));
                }
            }
        }
        gap.lone = gap.lone.or(unpaired.into_keys().next());
        gap
    }

    /// The body that differs most plainly.
    pub fn worst(&self) -> Option<&'a str> {
        self.lone.or(self.position.or(self.angle).map(|(_, body)| body))
    }
}

/// A sentence for under the picture. Runs can differ where no picture shows it, and then it says where.
pub fn describe(gap: Option<&Gap>, tick: u32, scene: &SceneReport) -> String {
    let Some(divergence) = &scene.divergence else { return String::new() };
    let Some(gap) = gap else { return "The ghost starts later, from a restore.".into() };
    let sentence = match (gap.lone, gap.position, gap.angle) {
        (Some(body), ..) => format!("Only one run has the body {body}."),
        (_, Some((distance, body)), _) => {
            format!("Up to {} apart, at {body}.", wording::distance(distance, scene))
        }
        (_, _, Some((turn, body))) => {
            format!("Equal positions, but {body} is turned by {} rad.", terminal::error(turn))
        }
        _ if tick < divergence.tick => "The runs are still identical.".into(),
        _ => {
            let place =
                divergence.fields.first().map(|first| format!("{} of {}", first.field, first.owner()));
            let (place, tick) =
                (place.unwrap_or("their hashes".into()), divergence.fields_tick.unwrap_or(divergence.tick));
            format!("Equal positions and angles. At tick {tick} the runs differ in {place}.")
        }
    };
    crate::output::printable(&sentence)
}
