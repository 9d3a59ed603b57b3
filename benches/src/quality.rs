//! How well an engine holds a scene together, so that speed is not bought with softer physics.

use crate::Result;
use crate::engines::{Pose, Subject};
use crate::scene::{Kind, Point, Scene};
use crate::script::Slot;

/// Lengths in metres.
pub struct Quality {
    /// How far the top box of a pyramid is below its start.
    pub sink: Option<f64>,
    /// The mean and the widest distance between the two anchors of a joint.
    pub joint_gap: Option<[f64; 2]>,
    /// Of the bodies that were not lost.
    pub mean_height: f64,
    /// Bodies that are under the lowest floor, which is at y = 0 in every scene.
    pub lost: usize,
}

/// `subject` has taken `ticks` steps of the scene.
pub fn judge(scene: &Scene, ticks: u32, subject: &mut dyn Subject) -> Result<Quality> {
    let (bodies, links) = scene.contents(ticks as usize);
    let is_dynamic = |&slot: &Slot| bodies[slot].as_ref().is_some_and(|body| body.kind == Kind::Dynamic);
    let dynamic: Vec<_> = (0..bodies.len()).filter(is_dynamic).collect();
    let start =
        |slot: Slot| bodies[slot].as_ref().map_or([0.0; 3], |body| [body.position[0], body.position[1], 0.0]);
    let mut poses: Vec<Pose> = (0..bodies.len()).map(start).collect();
    dynamic.iter().zip(subject.poses(&dynamic)?).for_each(|(&slot, pose)| poses[slot] = pose);

    let top = dynamic.last().filter(|_| scene.name.starts_with("pyramid"));
    let kept: Vec<_> = dynamic.iter().map(|&slot| poses[slot][1]).filter(|&y| y >= 0.0).collect();
    let place = |(slot, [x, y]): (Slot, Point)| {
        let [px, py, angle] = poses[slot];
        [px + x * angle.cos() - y * angle.sin(), py + x * angle.sin() + y * angle.cos()]
    };
    let gaps = links.iter().map(|link| {
        let [a, b] = link.ends.map(place);
        (a[0] - b[0]).hypot(a[1] - b[1])
    });
    Ok(Quality {
        sink: top.map(|&slot| start(slot)[1] - poses[slot][1]),
        joint_gap: gaps
            .clone()
            .reduce(f64::max)
            .map(|widest| [gaps.sum::<f64>() / links.len() as f64, widest]),
        mean_height: kept.iter().sum::<f64>() / kept.len().max(1) as f64,
        lost: dynamic.len() - kept.len(),
    })
}
