//! Engines written in JavaScript: matter.js, Rapier, any simulation behind an adapter module, and rooms.

mod features;
mod imports;
mod library;
mod packages;
mod project;
mod room;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use serde_json::json;

use self::library::Library;
use self::project::{ADAPTER, Project};
pub use self::room::Room;
use super::{
    Coverage, Engine, EngineInfo, FieldDifference, Hazard, Plan, Playthrough, Scope, Session, Trace,
};
use crate::description::Description;
use crate::platform::{Failure, Platform, Program, Runner};
use crate::scene_file::SceneFile;
use crate::{Error, Result};

macro_rules! scripts {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../js/dist/engines/", $name)))),*] };
}

const SCRIPTS: &[(&str, &str)] = &scripts!(
    "approximate.js",
    "checksum.js",
    "coverage.js",
    "locale.js",
    "room.js",
    "room-changes.js",
    "room-peer.js",
    "room-relay.js",
    "room-replay.js",
    "room-rules.js",
    "room-trials.js",
    "watch.js",
    "children.js",
    "clone.js",
    "fields.js",
    "impure.js",
    "matter-clone.js",
    "run.js",
    "trace.js",
    "matter.js",
    "matter-bodies.js",
    "rapier.js"
);

/// An engine that runs in Node, Bun and browsers.
pub struct Foreign {
    info: EngineInfo,
    program: Program,
    /// `None` for an adapter module, which says for itself what it cannot do.
    library: Option<Library>,
    /// An adapter module's.
    project: Option<Project>,
}

impl Foreign {
    /// Finds `matter` or `rapier` among the npm packages seen from `folder`, or else the adapter at that path.
    pub fn select(name: &str, folder: &Path) -> Result<Self> {
        match name {
            "matter" => Library::Matter.load(folder, "matter.js", "matterAdapter"),
            "matter-clone" => {
                let mut engine = Library::Matter.load(folder, "matter-clone.js", "matterCloneAdapter")?;
                engine.info.name += " (cloned)";
                Ok(engine)
            }
            "rapier" => Library::Rapier.load(folder, "rapier.js", "rapierAdapter"),
            path if path.contains(['.', '/', '\\']) => {
                let project = Project::load(Path::new(path), folder, ADAPTER)?;
                Ok(Self {
                    info: project.info.clone(),
                    program: project.program(false),
                    library: None,
                    project: Some(project),
                })
            }
            _ => Err(Error::Usage(format!(
                "there is no engine named {name:?}: use isostep, matter, rapier, matter-clone, or the path of an adapter \
                 module such as ./my-game.mjs"
            ))),
        }
    }
}

/// The jsc shell lacks the web APIs that npm packages take for granted.
fn has_web_apis(platform: &Platform) -> bool {
    platform.is_javascript() && *platform != Platform::Jsc
}

/// A program whose entry returns `handler`: a JavaScript expression that may use `host`, `await`, and the `serve`
/// of `script`.
fn program(script: &str, handler: &str) -> Program {
    let main = format!("import {{ serve }} from './{script}';\nexport default async (host) => {handler};\n");
    let mut files: Vec<_> =
        SCRIPTS.iter().map(|&(name, text)| (name.into(), text.as_bytes().into())).collect();
    files.push(("main.mjs".into(), main.into_bytes().into()));
    Program { files, ..Program::default() }
}

impl Engine for Foreign {
    fn info(&self) -> EngineInfo {
        self.info.clone()
    }

    fn is_users(&self) -> bool {
        self.project.is_some()
    }

    fn supports(&self, platform: &Platform) -> bool {
        has_web_apis(platform)
    }

    fn accept(&self, scene: &SceneFile) -> Result<()> {
        let Some(problem) = features::first_unsupported(self.library, &Description::of(scene)?) else {
            return Ok(());
        };
        Err(scene.error(format!("{} cannot express {problem}", self.info.name)))
    }

    fn open(&self, platform: &Platform) -> Result<Box<dyn Session>, Failure> {
        Ok(Box::new(ForeignSession(platform.open_js(&self.program)?)))
    }

    fn diff(&self, expected: &[u8], actual: &[u8]) -> Vec<FieldDifference> {
        let read =
            |state| serde_json::from_slice::<Vec<(Vec<String>, String)>>(state).map(BTreeMap::from_iter);
        let (Ok(expected), Ok(actual)) = (read(expected), read(actual)) else { return Vec::new() };
        let paths: BTreeSet<_> = expected.keys().chain(actual.keys()).collect();
        let differing = paths.into_iter().filter(|&path| expected.get(path) != actual.get(path));
        let mut fields: Vec<_> = differing
            .map(|path| {
                let [expected, actual] =
                    [&expected, &actual].map(|side| side.get(path).map_or("(absent)", |text| text).into());
                let (body, field) = name_field(path);
                let (scope, name) = body.map_or((Scope::World, "world".into()), |id| (Scope::Body, id));
                FieldDifference { scope, name, field, expected, actual }
            })
            .collect();
        // What a game keeps beside its bodies is more often the cause than the effect.
        fields.sort_by_key(|field| field.scope == Scope::Body);
        fields
    }

    fn hazards(&self) -> Vec<Hazard> {
        self.project.iter().flat_map(Project::hazards).collect()
    }

    fn coverage(&self, platforms: &[Platform], play: Playthrough) -> Option<Coverage> {
        Some(self.project.as_ref()?.coverage(platforms, |runner| {
            let mut session = ForeignSession(runner);
            play(&mut session).map(|()| session.0)
        }))
    }
}

/// The body that a path in an adapter's state leads into, and the rest of the path.
fn name_field(path: &[String]) -> (Option<String>, String) {
    match path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bodies", id, field @ ("position" | "velocity"), axis @ ("0" | "1")] => {
            (Some(id.into()), format!("{field}.{}", if axis == "0" { "x" } else { "y" }))
        }
        ["bodies", id, ref rest @ ..] => (Some(id.into()), rest.join(".")),
        _ => (None, path.join(".")),
    }
}

struct ForeignSession(Box<dyn Runner>);

impl Session for ForeignSession {
    fn version(&self) -> String {
        self.0.version()
    }

    fn run(&mut self, scene: &SceneFile, plan: &Plan, limit: Duration) -> Result<Trace, Failure> {
        if plan.flip_bit_at.is_some() {
            return Err(Failure::Refused("a fault can be planted only in isostep's own state".into()));
        }
        let scene = Description::of(scene).map_err(|error| Failure::BadInput(error.to_string()))?;
        let request = json!({ "scene": scene, "script": scene.script, "plan": plan });
        let reply = self.0.call(request.to_string().as_bytes(), limit)?;
        serde_json::from_slice(&reply).map_err(|error| Failure::BadAnswer(error.to_string()))
    }

    fn restart(&mut self) -> Result<(), Failure> {
        self.0.restart()
    }
}
