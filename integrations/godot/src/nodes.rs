//! The native bases of the add-on's nodes. They react to notifications, which a user's script cannot override.

use std::rc::Rc;

use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Engine, FileAccess, file_access::ModeFlags};
use godot::prelude::*;
use isostep::LineKind;

use crate::convert::report;
use crate::stage::Stage;
use crate::{Result, blueprint};

fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

fn warnings(node: Gd<Node>) -> PackedStringArray {
    let sentence = |error: Box<dyn std::error::Error>| GString::from(&format!("isostep: {error}."));
    blueprint::check(&node).err().map(sentence).into_iter().collect()
}

/// Has the editor ask for a node's warnings after each edit, since they depend on other nodes too.
fn follow_edits(node: &Gd<Node>) {
    let Some(mut editor) = Engine::singleton().get_singleton("EditorInterface") else { return };
    let Ok(mut history) = editor.call("get_editor_undo_redo", &[]).try_to::<Gd<Object>>() else { return };
    for signal in ["history_changed", "version_changed"] {
        for method in ["update_configuration_warnings", "queue_redraw"] {
            history.connect(signal, &node.callable(method));
        }
    }
}

/// The base of bodies, areas and joints.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct IsostepNode2D {
    /// A script may ask for its world after it has despawned its own node.
    pub last_world: Option<InstanceId>,
    /// It is dropped when the node is freed.
    pub life: Rc<()>,
    base: Base<Node2D>,
}

impl IsostepNode2D {
    /// Draws a joint in the editor: a ring, and a line to its other end or along its axis.
    fn mark_joint(&mut self) {
        let mut node = self.base_mut();
        if node.get("node_a").is_nil() {
            return;
        }
        let color = Color::from_u32_rgba(LineKind::Joint.color() << 8 | 0xff, ColorChannelOrder::RGBA);
        let axis = node.get("axis").try_to::<Vector2>().map(|axis| axis.normalized_or_zero() * 40.0);
        let end = node.get("anchor_b").try_to().or(axis).unwrap_or_default();
        node.draw_circle_ex(Vector2::ZERO, 6.0, color).filled(false).done();
        node.draw_line(Vector2::ZERO, end, color);
    }
}

#[godot_api]
impl INode2D for IsostepNode2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        use CanvasItemNotification as Note;
        if what == Note::ENTER_TREE {
            self.last_world = blueprint::world_of(&self.to_gd().upcast()).map(|world| world.instance_id());
        } else if what == Note::DRAW && is_editor() {
            self.mark_joint();
        }
        if what != Note::READY && what != Note::LOCAL_TRANSFORM_CHANGED {
            return;
        }
        // The guard lets what follows call back into this node.
        let (node, _guard) = (self.to_gd().upcast::<Node>(), self.base_mut());
        if what == Note::LOCAL_TRANSFORM_CHANGED {
            Stage::with_member(&node, |stage, member| stage.follow_node(member));
        } else if is_editor() {
            follow_edits(&node);
        } else if blueprint::world_of(&node).is_none() {
            report(node.get_name(), "it does nothing, since it is not inside an IsostepWorld2D");
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd().upcast())
    }
}

/// The base of a world.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct IsostepSpace2D {
    #[export_tool_button(fn = Self::export_beside_scene, name = "Export for isostep", icon = "Save")]
    export_button: PhantomVar<Callable>,
    /// Made on first use.
    pub stage: Option<Rc<Stage>>,
    base: Base<Node2D>,
}

impl IsostepSpace2D {
    fn export_beside_scene(&mut self) {
        let (node, _guard) = (self.to_gd().upcast::<Node>(), self.base_mut());
        let export = || -> Result<String> {
            let scene = node.get_owner().unwrap_or(node.clone()).get_scene_file_path().to_string();
            let path = format!("{}.isostep.json", scene.rsplit_once('.').ok_or("save the scene first")?.0);
            let text = blueprint::export(&node)?;
            let is_written =
                FileAccess::open(&path, ModeFlags::WRITE).is_some_and(|mut file| file.store_string(&text));
            if is_written { Ok(path) } else { Err(format!("cannot write {path}").into()) }
        };
        match export() {
            Ok(path) => godot_print!("isostep: wrote {path}"),
            Err(error) => report(node.get_name(), error),
        }
    }
}

#[godot_api]
impl INode2D for IsostepSpace2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY if is_editor() => follow_edits(&self.to_gd().upcast()),
            CanvasItemNotification::READY => self.base_mut().set_process_internal(true),
            CanvasItemNotification::INTERNAL_PROCESS => {
                let (mut node, _guard) = (self.to_gd().upcast::<Node>(), self.base_mut());
                if let Err(error) = Stage::of(&node).map(|stage| stage.frame(node.get_process_delta_time())) {
                    report(node.get_name(), error);
                    node.set_process_internal(false);
                }
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd().upcast())
    }
}
