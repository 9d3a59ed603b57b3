//! A world's ticks, nodes, players and chance.

use godot::builtin::AnyArray;
use godot::prelude::*;
use isostep::{Explosion, World};

use super::{IsostepNative, on_stage};
use crate::blueprint;
use crate::convert::{Pose, fx, report, vec2};
use crate::nodes::IsostepNode2D;

#[godot_api(secondary)]
impl IsostepNative {
    #[func]
    fn world_of(node: Gd<Node>) -> Option<Gd<Node>> {
        let last = || {
            Gd::try_from_instance_id(node.clone().try_cast::<IsostepNode2D>().ok()?.bind().last_world?).ok()
        };
        blueprint::world_of(&node).map(Gd::upcast).or_else(last)
    }

    #[func]
    fn step(world: Gd<Node>) {
        on_stage(&world, |stage| stage.step());
    }

    #[func]
    fn interpolate(world: Gd<Node>, fraction: f64) {
        on_stage(&world, |stage| stage.interpolate(fx(fraction.clamp(0.0, 1.0))?));
    }

    #[func]
    fn tick(world: Gd<Node>) -> i64 {
        on_stage(&world, |stage| Ok(stage.read(World::tick) as i64))
    }

    #[func]
    fn physics_hash(world: Gd<Node>) -> String {
        on_stage(&world, |stage| Ok(stage.read(World::hash).to_string()))
    }

    #[func]
    fn export(world: Gd<Node>) -> String {
        blueprint::export(&world).inspect_err(|error| report(world.get_name(), error)).unwrap_or_default()
    }

    #[func]
    fn spawn(
        parent: Gd<Node>,
        scene: Option<Gd<PackedScene>>,
        position: Vector2,
        rotation: f64,
    ) -> Option<Gd<Node>> {
        on_stage(&parent, |stage| {
            stage
                .spawn(&scene.ok_or("the scene to spawn is null")?, Pose::new(position, rotation)?, &parent)
                .map(Some)
        })
    }

    #[func]
    fn despawn(world: Gd<Node>, node: Option<Gd<Node>>) {
        on_stage(&world, |stage| node.map_or(Ok(()), |node| stage.despawn(&node)));
    }

    #[func]
    fn emit_once(world: Gd<Node>, effect: Signal, arguments: AnyArray) {
        on_stage(&world, |stage| {
            stage.emit_once(effect, arguments.iter_shared().collect());
            Ok(())
        });
    }

    #[func]
    fn players(world: Gd<Node>) -> Array<i64> {
        on_stage(&world, |stage| Ok(stage.players().into_iter().collect()))
    }

    #[func]
    fn input(world: Gd<Node>, player: i64, is_last: bool) -> Variant {
        on_stage(&world, |stage| Ok(stage.input_of(player, is_last)))
    }

    #[func]
    fn set_input(world: Gd<Node>, player: i64, input: Variant) {
        on_stage(&world, |stage| stage.set_input(player, &input));
    }

    #[func]
    fn send_command(world: Gd<Node>, player: i64, command: Variant) {
        on_stage(&world, |stage| stage.send_command(player, &command));
    }

    #[func]
    fn random_int(world: Gd<Node>, from: i64, to: i64) -> i64 {
        on_stage(&world, |stage| {
            let count = u32::try_from(i128::from(to) - i128::from(from) + 1).ok().filter(|&count| count > 0);
            let count = count.ok_or("`to` must be from 0 to 4 billion above `from`")?;
            stage.edit(|world| Ok(from + i64::from(world.random_below(count))))
        })
    }

    #[func]
    fn random_fraction(world: Gd<Node>) -> f64 {
        on_stage(&world, |stage| stage.edit(|world| Ok(world.random_fraction().to_f64())))
    }

    #[func]
    fn explode(world: Gd<Node>, center: Vector2, radius: f64, impulse: f64, falloff: f64, mask: i64) {
        on_stage(&world, |stage| {
            let explosion = Explosion::new(vec2(center)?, fx(radius)?, fx(impulse)?);
            stage.edit(|world| Ok(world.explode(&explosion.falloff(fx(falloff)?).mask(mask as u32))?))
        });
    }
}
