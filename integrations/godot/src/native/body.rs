//! Bodies, characters, areas and joints.

use godot::prelude::*;
use isostep::{BodyDef, BodyEdit, Command, Mover};
use isostep_godot_classes::{Record, Role};

use super::{IsostepNative, on_member};
use crate::blueprint::{self, ROOT, place_joint};
use crate::convert::{Pose, fx, vec2, vector2};
use crate::{Result, properties};

fn edit_body(node: &Gd<Node>, edit: impl FnOnce(isostep::Body<'_>) -> Result<BodyEdit>) {
    on_member(node, |stage, member| {
        stage.edit(|world| {
            let id = member.body(world)?;
            Ok(world.apply(&Command::body(id, edit(world.body(id)?)?))?)
        })
    });
}

#[godot_api(secondary)]
impl IsostepNative {
    /// `offset` is from the body's origin along the world's axes, or null for its centre of mass.
    #[func]
    fn push(node: Gd<Node>, is_impulse: bool, amount: Vector2, offset: Variant) {
        edit_body(&node, |body| {
            let point = offset.try_to().ok().map(vec2).transpose()?.map(|offset| body.position() + offset);
            Ok(match vec2(amount)? {
                impulse if is_impulse => BodyEdit::Impulse { impulse, point },
                force => BodyEdit::Force { force, point },
            })
        });
    }

    #[func]
    fn turn(node: Gd<Node>, is_impulse: bool, amount: f64) {
        edit_body(&node, |_| {
            Ok(match fx(amount)? {
                impulse if is_impulse => BodyEdit::AngularImpulse { impulse },
                torque => BodyEdit::Torque { torque },
            })
        });
    }

    #[func]
    fn wake(node: Gd<Node>) {
        edit_body(&node, |_| Ok(BodyEdit::Wake));
    }

    #[func]
    fn is_sleeping(node: Gd<Node>) -> bool {
        on_member(&node, |stage, member| stage.read(|world| Ok(world.body(member.body(world)?)?.is_asleep())))
    }

    #[func]
    fn update_shapes(node: Gd<Node>) {
        on_member(&node, |stage, member| stage.update_shapes(member));
    }

    #[func]
    fn touching(node: Gd<Node>, areas: bool) -> Array<Gd<Node2D>> {
        on_member(&node, |stage, member| {
            if !member.is_monitor {
                return Err("turn on its `contact_monitor` first".into());
            }
            let others = stage.touching(member).into_iter().filter(|other| other.is_live());
            let others =
                others.filter(|other| other.class.is_some_and(|class| class.role == Role::Area) == areas);
            Ok(others.map(|other| other.node.clone().cast()).collect())
        })
    }

    /// Moves a character by one tick, and sets its `velocity` and its `_last_move`.
    #[func]
    fn move_character(node: Gd<Node>) {
        on_member(&node, |stage, member| {
            let class = member.class.ok_or("it is no character")?;
            let mut defs = class.defaults.clone();
            for property in class.properties.iter().filter(|property| property.record == Record::Move) {
                if property.get(&defs).is_some() {
                    properties::copy(&node, property, &mut defs)?;
                }
            }
            let moved = stage.edit(|world| {
                let (def, mut mover) = (defs.mover, Mover::new(world));
                mover.up = def.up.unwrap_or(mover.up);
                mover.max_slope = def.max_slope.unwrap_or(mover.max_slope);
                mover.step_height = def.step_height.unwrap_or(mover.step_height);
                mover.snap_distance = def.snap_distance.unwrap_or(mover.snap_distance);
                let mover = mover.drop_through(def.drop_through).mass(def.mass);
                Ok(Some((world.move_character(member.body(world)?, &mover, def.velocity)?, mover)))
            })?;
            let Some((movement, mover)) = moved else { return Ok(()) };
            stage.show_body(member);
            let (up, level) = (mover.up.normalize(), mover.max_slope.cos());
            let mut slopes = movement.hits.iter().map(|hit| hit.normal.dot(up));
            let is_on_wall = slopes.clone().any(|slope| slope.abs() < level);
            let flags = [
                movement.ground.is_some(),
                is_on_wall,
                slopes.any(|slope| slope <= -level),
                movement.crushed,
            ];
            let flags: i64 = flags.iter().rev().fold(0, |bits, &flag| bits << 1 | i64::from(flag));
            let mut outcome = varray![flags, vector2(movement.ground_velocity)];
            for surface in movement.ground.iter().chain(&movement.hits) {
                let collider = stage.owner_of(surface.shape).map(|owner| owner.node.clone());
                outcome.extend([
                    collider.to_variant(),
                    vector2(surface.point).to_variant(),
                    vector2(surface.normal).to_variant(),
                ]);
            }
            node.clone().set("velocity", &vector2(movement.velocity).to_variant());
            node.clone().set("_last_move", &outcome.to_variant());
            Ok(())
        })
    }

    /// Makes a joint again where its node is now. A body that is null is the world.
    #[func]
    fn attach(node: Gd<Node>, a: Option<Gd<Node>>, b: Option<Gd<Node>>) {
        Self::detach(node.clone());
        on_member(&node, |stage, member| {
            let mut def =
                properties::read(&node, member.class.ok_or("it is no joint")?)?.joint.name(&member.path);
            place_joint(&mut def, Pose::within(&stage.root, &node)?);
            let [a, b] =
                [a, b].map(|body| body.map_or(ROOT.into(), |body| blueprint::path_in(&stage.root, &body)));
            stage.edit(|world| {
                if (a == ROOT || b == ROOT) && world.find_body(ROOT).is_none() {
                    world.spawn(&BodyDef::fixed().name(ROOT))?;
                }
                Ok(world.apply(&Command::add_joint(a, b, def))?)
            })
        });
    }

    #[func]
    fn detach(node: Gd<Node>) {
        on_member(&node, |stage, member| {
            stage.edit(|world| Ok(member.joint(world).map_or(Ok(()), |id| world.remove_joint(id))?))
        });
    }

    #[func]
    fn set_target(node: Gd<Node>, target: Vector2) {
        on_member(&node, |stage, member| {
            stage.edit(|world| Ok(world.set_joint_target(member.joint(world)?, vec2(target)?)?))
        });
    }

    /// Empty if the joint is not attached.
    #[func]
    fn measure_joint(node: Gd<Node>) -> VarDictionary {
        on_member(&node, |stage, member| {
            stage.read(|world| {
                let Ok(id) = member.joint(world) else { return Ok(VarDictionary::new()) };
                let joint = world.joint(id)?;
                Ok(vdict! {
                    "angle" => joint.angle().to_f64(),
                    "travel" => joint.travel().to_f64(),
                    "length" => joint.length().to_f64(),
                    "force" => vector2(joint.force()),
                    "torque" => joint.torque().to_f64(),
                })
            })
        })
    }
}
