//! Which nodes are in the world: spawning, despawning, and undoing both.
//!
//! A node that a rollback undoes leaves the tree at once, so that no script sees it, but is kept until the frame ends.
//! Most are spawned again by then, and go on as the same node with their animations and sounds.

use std::collections::{BTreeMap, HashMap};
use std::mem::take;
use std::rc::Rc;

use godot::prelude::*;
use isostep::BodyId;
use isostep::net::checksum;

use super::member::{fingerprint, is_within};
use super::{Member, Phase, Stage};
use crate::Result;
use crate::blueprint::{self, Part, ROOT, path_in};
use crate::convert::{Pose, report, vector2};
use crate::data::{is_inner, load_resource};
use crate::rules::Instance;

/// The nodes of one [`Instance`], or of the world's own scene. The first is its root.
#[derive(Clone)]
pub struct Branch {
    scene: String,
    pub members: Vec<Rc<Member>>,
    /// Those of them that are [scripted](Member::is_scripted).
    pub scripted: Vec<Rc<Member>>,
    /// Whether a spawn may use these nodes again. Not if their `_ready` has set them up, since it would not run again.
    is_reusable: bool,
}

#[derive(Default)]
pub struct Tree {
    /// By the path of their roots, whether they are in the world or not.
    pub branches: BTreeMap<String, Rc<Branch>>,
    /// Those whose paths have gone to new nodes, until they are freed.
    replaced: Vec<Rc<Branch>>,
    pub by_node: HashMap<InstanceId, Rc<Member>>,
    pub by_path: BTreeMap<String, Rc<Member>>,
    /// Sorted by id.
    pub bodies: Vec<(BodyId, Rc<Member>)>,
    /// In order of arrival, and then of the tree. Their callbacks run in this order.
    pub scripted: Vec<Rc<Member>>,
    /// Whether a branch may have left the world since the last frame.
    has_spares: bool,
    /// Whether any node has ever wanted signals of what it touches.
    pub has_monitors: bool,
    /// What others have done to the tree since the last look.
    pub added: Vec<Gd<Node>>,
    pub removed: Vec<Rc<Member>>,
}

impl Tree {
    pub fn body(&self, id: BodyId) -> Option<&Rc<Member>> {
        self.next_body(id, &mut 0)
    }

    /// The same, in a loop over ids that mostly follow each other. `next` is the place to try first.
    pub fn next_body(&self, id: BodyId, next: &mut usize) -> Option<&Rc<Member>> {
        if self.bodies.get(*next).is_none_or(|(guess, _)| *guess != id) {
            *next = self.bodies.binary_search_by_key(&id, |(id, _)| *id).ok()?;
        }
        *next += 1;
        Some(&self.bodies[*next - 1].1)
    }

    fn forget(&mut self, is_gone: impl Fn(&Member) -> bool) {
        self.by_path.retain(|_, member| {
            member.is_present.set(!is_gone(member));
            member.is_present.get()
        });
        self.by_node.retain(|_, member| member.is_present.get());
        self.bodies.retain(|(_, member)| member.is_present.get());
        self.scripted.retain(|member| member.is_present.get());
    }
}

/// Nodes that are out of the tree would outlive their world.
impl Drop for Tree {
    fn drop(&mut self) {
        for member in self.branches.values().chain(&self.replaced).flat_map(|branch| &branch.members) {
            if member.path != ROOT && member.node.is_instance_valid() && member.node.get_parent().is_none() {
                member.node.clone().free();
            }
        }
    }
}

fn detach(node: &Gd<Node>) {
    if let Some(mut parent) = node.is_instance_valid().then(|| node.get_parent()).flatten() {
        parent.remove_child(node);
    }
}

fn set_pose(node: &Gd<Node>, pose: Pose) {
    if let Ok(mut node) = node.clone().try_cast::<Node2D>() {
        node.set_position(vector2(pose.position));
        node.set_rotation(pose.angle.to_f64() as f32);
    }
}

impl Stage {
    pub fn member(&self, node: &Gd<Node>) -> Option<Rc<Member>> {
        self.tree.borrow().by_node.get(&node.instance_id()).cloned()
    }

    /// A digest of the nodes that every machine must start with.
    pub(super) fn layout(&self) -> u64 {
        let tree = self.tree.borrow();
        let own = tree
            .branches
            .values()
            .filter(|branch| branch.scene.is_empty())
            .flat_map(|branch| &branch.members);
        checksum(&Vec::from_iter(own.filter(|member| member.is_simulated()).map(|member| &member.path)))
    }

    pub(super) fn keep_branch(&self, members: Vec<Rc<Member>>, scene: &str, is_reusable: bool) -> Rc<Branch> {
        let scripted = Vec::from_iter(members.iter().filter(|member| member.is_scripted()).cloned());
        scripted.iter().for_each(|member| self.note_initial_variables(member));
        let branch = Rc::new(Branch { scene: scene.into(), members, scripted, is_reusable });
        let mut tree = self.tree.borrow_mut();
        let replaced = tree.branches.insert(branch.members[0].path.clone(), branch.clone());
        tree.has_spares |= replaced.is_some();
        tree.replaced.extend(replaced);
        branch
    }

    /// Puts the root of an instance into the tree: the one that is kept under its path, or else a new one.
    fn attach(&self, path: &str, scene: &str, pose: Pose, is_spawn: bool) -> Result<Rc<Branch>> {
        let (parent, name) = path.rsplit_once('/').unwrap_or((ROOT, path));
        let parent = self.root.get_node_or_null(parent).filter(|_| is_inner(path));
        let mut parent = parent.ok_or("its parent is missing")?;
        let kept =
            self.tree.borrow().branches.get(path).filter(|kept| kept.is_reusable || !is_spawn).cloned();
        if let Some(branch) =
            kept.filter(|branch| branch.scene == scene && branch.members[0].node.is_instance_valid())
        {
            let root = &branch.members[0].node;
            set_pose(root, pose);
            match root.get_parent() {
                Some(_) => parent.move_child(root, -1),
                None => parent.add_child(root),
            }
            return Ok(branch);
        }
        let scene_file = load_resource::<PackedScene>(scene);
        let root = scene_file.and_then(|scene| scene.instantiate());
        let mut root = root.ok_or("it cannot be made again. Only what `spawn` made from a scene file can")?;
        root.set_name(name);
        set_pose(&root, pose);
        let before = fingerprint(&root);
        parent.add_child(&root);
        Ok(self.keep_branch(Member::all_in(&self.root, &root), scene, fingerprint(&root) == before))
    }

    /// Takes a branch's despawned nodes out of the tree, and puts its others back.
    fn prune(&self, branch: &Branch) {
        for member in branch.members[1..].iter().filter(|member| member.node.is_instance_valid()) {
            if self.state.borrow().despawned.contains(&member.path) {
                detach(&member.node);
            } else if let (None, Some((parent, index))) = (member.node.get_parent(), &member.home) {
                let is_missing = |other: &&Rc<Member>| {
                    other.home.as_ref().is_some_and(|home| {
                        home.0.instance_id_unchecked() == parent.instance_id() && home.1 < *index
                    }) && !(other.node.is_instance_valid() && other.node.get_parent().is_some())
                };
                let (mut parent, missing) =
                    (parent.clone(), branch.members.iter().filter(is_missing).count());
                parent.add_child(&member.node);
                let last = parent.get_child_count() - 1;
                parent.move_child(&member.node, (index - missing as i32).min(last));
            }
        }
    }

    /// Makes the tree that of the present state. `old` are the instances that it has now.
    pub(super) fn arrange(&self, old: &[Instance]) {
        let new = self.state.borrow().instances.clone();
        let common = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let kept = |path: &str| self.tree.borrow().branches.get(path).cloned();
        self.tree.borrow_mut().forget(|_| true);
        self.tree.borrow_mut().has_spares = true;
        self.during(Phase::Arranging, || {
            for instance in old[common..].iter().rev() {
                if !new.iter().any(|other| (&other.path, &other.scene) == (&instance.path, &instance.scene)) {
                    kept(&instance.path).inspect(|branch| detach(&branch.members[0].node));
                }
            }
            let mut branches = Vec::from_iter(kept(ROOT));
            self.prune(&branches[0]);
            for (index, Instance { path, scene, pose, .. }) in new.iter().enumerate() {
                match kept(path)
                    .filter(|_| index < common)
                    .map_or_else(|| self.attach(path, scene, *pose, false), Ok)
                {
                    Ok(branch) => {
                        self.prune(&branch);
                        branches.push(branch);
                    }
                    Err(error) => report(path, error),
                }
            }
            branches.iter().for_each(|branch| self.enlist(branch));
        });
        self.forget_poses();
    }

    /// Notes a branch's nodes as present. Their bodies must be in the world.
    fn enlist(&self, branch: &Branch) {
        let (mut tree, state) = (self.tree.borrow_mut(), self.state.borrow());
        let is_despawned = |path: &str| {
            let mut ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
            ends.any(|end| state.despawned.contains(&path[..end]))
        };
        for member in &branch.members {
            if !member.node.is_instance_valid() || is_despawned(&member.path) {
                continue;
            }
            member.is_present.set(true);
            tree.has_monitors |= member.is_monitor;
            tree.by_node.insert(member.node.instance_id(), member.clone());
            tree.by_path.insert(member.path.clone(), member.clone());
            if let (Some(Part::Body { .. }), Some(id)) =
                (&member.part, self.read(|world| world.find_body(&member.path)))
            {
                let index = tree.bodies.partition_point(|(other, _)| *other < id);
                tree.bodies.insert(index, (id, member.clone()));
                self.watch_pose(member);
            }
        }
        tree.scripted.extend(branch.scripted.iter().filter(|member| member.is_present.get()).cloned());
    }

    /// Makes the bodies and joints of a branch that is in the tree.
    pub(super) fn create(&self, branch: &Branch) {
        let root = &branch.members[0];
        let frame = Pose::within(&self.root, &root.node).inspect_err(|error| report(&root.path, error));
        let parts =
            branch.members.iter().filter_map(|member| Some((&member.path[..], member.part.as_ref()?)));
        let has_ground = self.world.borrow().find_body(ROOT).is_some();
        for (path, command) in frame.map_or(Vec::new(), |frame| blueprint::commands(parts, frame, has_ground))
        {
            let outcome = self.world.borrow_mut().apply(&command);
            outcome.unwrap_or_else(|error| report(path, error));
        }
        self.enlist(branch);
        branch.members.iter().for_each(|member| self.show_body(member));
    }

    pub(super) fn admit(&self, branch: &Branch, pose: Pose) {
        let (path, first_id) = (branch.members[0].path.clone(), self.world.borrow().next_id());
        self.state.borrow_mut().instances.push(Instance {
            path,
            scene: branch.scene.clone(),
            pose,
            first_id,
        });
        self.create(branch);
    }

    pub fn spawn(&self, scene: &Gd<PackedScene>, pose: Pose, parent: &Gd<Node>) -> Result<Gd<Node>> {
        self.check_editable()?;
        let scene = scene.get_path().to_string();
        let stem =
            scene.strip_prefix("res://").ok_or("only a scene that is saved in the project can be spawned")?;
        let stem = GString::from(stem).get_file().get_basename().to_pascal_case().validate_node_name();
        if *parent != self.root && !self.root.is_ancestor_of(parent) {
            return Err("the parent is not in this world".into());
        }
        // Each node counts its own, so that a player's shot keeps its name when another turns out to have fired first.
        let spawner = self.caller.borrow().as_ref().map_or(ROOT.into(), |member| member.path.clone());
        let folder = if *parent == self.root { String::new() } else { path_in(&self.root, parent) + "/" };
        let prefix = format!("{folder}{stem}_{:x}_", checksum(&(&spawner, &scene)) >> 16);
        let path = {
            let (mut state, tree) = (self.state.borrow_mut(), self.tree.borrow());
            let count = state.spawn_counts.entry(spawner).or_default();
            // An earlier node of the spawner's name may have left some behind.
            *count = (*count + 1..)
                .find(|count| !tree.by_path.contains_key(&format!("{prefix}{count}")))
                .unwrap_or(0);
            format!("{prefix}{count}")
        };
        let branch = self.during(Phase::Arranging, || {
            self.attach(&path, &scene, pose, true).inspect(|branch| self.prune(branch))
        })?;
        self.admit(&branch, pose);
        branch.scripted.iter().for_each(|member| self.reset_variables(member));
        Ok(branch.members[0].node.clone())
    }

    pub fn despawn(&self, node: &Gd<Node>) -> Result {
        self.check_editable()?;
        let Some(member) = self.member(node).filter(|member| member.path != ROOT) else {
            // Two hits in one tick may both despawn it.
            return if node.is_inside_tree() {
                Err("it is no part of this world's game".into())
            } else {
                Ok(())
            };
        };
        self.end_touches(&member.path);
        if !member.is_present.get() {
            return Ok(());
        }
        let instances = self.withdraw(&member);
        if instances.first() != Some(&member.path) {
            self.state.borrow_mut().despawned.insert(member.path.clone());
        }
        self.during(Phase::Arranging, || {
            for path in instances.iter().rev() {
                let branch = self.tree.borrow().branches.get(path).cloned();
                branch.inspect(|branch| detach(&branch.members[0].node));
            }
            detach(node);
        });
        self.tree.borrow_mut().has_spares = true;
        self.ticker.borrow_mut().has_despawned = true;
        Ok(())
    }

    /// Takes a node and all that is in it out of the world and the state. It returns the paths of those instances.
    pub(super) fn withdraw(&self, gone: &Member) -> Vec<String> {
        let is_gone = |path: &str| is_within(path, &gone.path);
        let (mut tree, mut state, mut world) =
            (self.tree.borrow_mut(), self.state.borrow_mut(), self.world.borrow_mut());
        for path in tree.by_path.keys().filter(|path| is_gone(path)) {
            // Neither can fail, since the id has just been found.
            _ = world.find_joint(path).map(|id| world.remove_joint(id));
            _ = world.find_body(path).map(|id| world.remove(id));
        }
        if let Some(Part::Sensor) = gone.part {
            super::live::remove_sensor(&tree, &mut world, gone);
        }
        tree.forget(|member| is_gone(&member.path));
        state.despawned.retain(|path| !is_gone(path));
        state.spawn_counts.retain(|path, _| !is_gone(path));
        state.touches.retain(|touch| !touch.nodes.iter().any(|path| is_gone(path)));
        state
            .instances
            .extract_if(.., |instance| is_gone(&instance.path))
            .map(|instance| instance.path)
            .collect()
    }

    /// Gives up the spawned nodes that are out of the world. Their scenes can make them again.
    pub fn release_spares(&self, mut free: impl FnMut(Gd<Node>)) {
        if !take(&mut self.tree.borrow_mut().has_spares) {
            return;
        }
        let is_spare = |_: &String, branch: &mut Rc<Branch>| {
            !branch.scene.is_empty() && !branch.members[0].is_present.get()
        };
        let mut spares = take(&mut self.tree.borrow_mut().replaced);
        spares.extend(self.tree.borrow_mut().branches.extract_if(.., is_spare).map(|(_, branch)| branch));
        for member in spares.iter().flat_map(|branch| &branch.members) {
            if member.node.is_instance_valid() && member.node.get_parent().is_none() {
                free(member.node.clone());
            }
        }
    }
}
