//! How well an engine holds a scene together, so that speed is not bought with softer physics.

use crate::engines::Pose;
use crate::scene::{Kind, Point, Scene};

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

pub fn judge(scene: &Scene, poses: &[Pose]) -> Quality {
    let top = scene.dynamic_bodies().zip(poses).last().filter(|_| scene.name.starts_with("pyramid"));
    let kept: Vec<_> = poses.iter().map(|pose| pose[1]).filter(|&y| y >= 0.0).collect();
    let place = |(index, [x, y]): (usize, Point)| {
        let [px, py, angle] = poses[scene.bodies[..index].iter().filter(|b| b.kind == Kind::Dynamic).count()];
        [px + x * angle.cos() - y * angle.sin(), py + x * angle.sin() + y * angle.cos()]
    };
    let gaps = scene.joints.iter().map(|hinge| {
        let [a, b] = scene.ends(hinge).map(place);
        (a[0] - b[0]).hypot(a[1] - b[1])
    });
    Quality {
        sink: top.map(|(body, pose)| body.position[1] - pose[1]),
        joint_gap: gaps
            .clone()
            .reduce(f64::max)
            .map(|widest| [gaps.sum::<f64>() / scene.joints.len() as f64, widest]),
        mean_height: kept.iter().sum::<f64>() / kept.len().max(1) as f64,
        lost: poses.len() - kept.len(),
    }
}
