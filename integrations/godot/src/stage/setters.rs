//! Moves a `Node2D` by calling Godot's methods directly.
//!
//! The bindings take a lock and look the object up on every call. With a thousand bodies that costs as much as the
//! step does.

use std::rc::{Rc, Weak};

use godot::prelude::*;
use godot::sys;

use crate::nodes::IsostepNode2D;

/// A node that may have been freed.
pub struct Handle {
    pub node: Gd<Node2D>,
    /// Of the add-on's own nodes. It tells whether the node is alive without asking Godot.
    life: Option<Weak<()>>,
}

impl Handle {
    pub fn new(node: Gd<Node2D>) -> Self {
        let life = node.clone().try_cast::<IsostepNode2D>().ok().map(|own| Rc::downgrade(&own.bind().life));
        Self { node, life }
    }
}

pub struct Setters {
    call: unsafe extern "C" fn(
        sys::GDExtensionMethodBindPtr,
        sys::GDExtensionObjectPtr,
        *const sys::GDExtensionConstTypePtr,
        sys::GDExtensionTypePtr,
    ),
    notify: sys::GDExtensionMethodBindPtr,
    position: sys::GDExtensionMethodBindPtr,
    rotation: sys::GDExtensionMethodBindPtr,
}

/// `hash` is that of the method's signature in Godot's `extension_api.json`, which every Godot 4 honours.
fn method(class: &str, name: &str, hash: i64) -> sys::GDExtensionMethodBindPtr {
    let (class, name) = (StringName::from(class), StringName::from(name));
    // SAFETY: a stage exists only once Godot has loaded the extension, and both names outlive the call.
    let method =
        unsafe { sys::interface_fn!(classdb_get_method_bind)(class.string_sys(), name.string_sys(), hash) };
    assert!(!method.is_null(), "this Godot has no {class}.{name}");
    method
}

impl Default for Setters {
    fn default() -> Self {
        Self {
            call: sys::interface_fn!(object_method_bind_ptrcall),
            notify: method("CanvasItem", "set_notify_local_transform", 2_586_408_642),
            position: method("Node2D", "set_position", 743_155_724),
            rotation: method("Node2D", "set_rotation", 373_806_689),
        }
    }
}

impl Setters {
    /// Moves a node, without the notification by which a script's own moves are seen.
    ///
    /// Setting the transform would be one call, but Godot would then derive `rotation` with the platform's `atan2`.
    pub fn place(&self, Handle { node, life }: &Handle, position: Vector2, rotation: Option<f32>) {
        if !life.as_ref().map_or_else(|| node.is_instance_valid(), |life| life.strong_count() > 0) {
            return;
        }
        let call = |method, argument: sys::GDExtensionConstTypePtr| {
            // SAFETY: the node is alive, and none of these methods runs a script that could free it. Each returns
            // nothing, and takes one argument of the type that it is given below. Godot passes any float as an f64.
            unsafe { (self.call)(method, node.obj_sys(), &argument, std::ptr::null_mut()) }
        };
        call(self.notify, std::ptr::from_ref(&false).cast());
        call(self.position, std::ptr::from_ref(&position).cast());
        if let Some(rotation) = rotation {
            call(self.rotation, std::ptr::from_ref(&f64::from(rotation)).cast());
        }
        call(self.notify, std::ptr::from_ref(&true).cast());
    }
}
