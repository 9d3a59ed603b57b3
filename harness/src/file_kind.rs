//! Tells files apart by their contents, since users name them as they like.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use isostep::FileKind;
use isostep::scene::{self, Scene};

/// Every kind but a scene is known by this many of its first bytes.
const HEAD: usize = 4096;

const NEEDS_GAME: &str = "only its game can play it, so give `isostep replay`, `diff` or `view` that game as --room MODULE or --game DIR";

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Scene,
    Schema,
    Snapshot,
    Delta,
    Replay,
    MatchReplay,
    DesyncReport,
    HostSave,
    RoomSave,
    /// A binary file of isostep's that this release does not know.
    Newer,
    Baseline,
    /// In any of its formats.
    Report,
    /// What `merge` reads.
    Run,
    Html,
    Svg,
    /// Anything else, including a scene with a mistake in it.
    Other,
}

impl Kind {
    /// The kind of a whole file's contents.
    pub fn of(bytes: &[u8]) -> Self {
        if let Some(kind) = Self::of_binary(bytes) {
            return kind;
        } else if Scene::parse(bytes).is_ok() {
            return Self::Scene;
        }
        let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD)]).to_lowercase();
        let head = head.trim_start_matches('\u{feff}').trim_start();
        let has = |text| head.contains(text);
        match head.chars().next() {
            // A baseline may begin with the marks of a merge conflict.
            _ if has("\"isostepbaseline\"") => Self::Baseline,
            Some('{') if has("\"report\":") && has("\"verdict\":") => Self::Run,
            Some('{') if has("\"verdict\":") && has("\"uses\":") => Self::Report,
            Some('{') if has("json-schema.org") => Self::Schema,
            Some('#') if head.starts_with("# determinism report") => Self::Report,
            Some('<') if has("<testsuites name=\"isostep\"") || has(": determinism report for ") => {
                Self::Report
            }
            Some('<') if has("<!doctype html") || has("<html") => Self::Html,
            Some('<') if has("<svg") => Self::Svg,
            _ => Self::Other,
        }
    }

    /// The kind of a binary file of isostep's, from its first 8 bytes.
    pub fn of_binary(bytes: &[u8]) -> Option<Self> {
        match FileKind::of(bytes) {
            Some(FileKind::Snapshot) => Some(Self::Snapshot),
            Some(FileKind::Delta) => Some(Self::Delta),
            Some(FileKind::Replay) => Some(Self::Replay),
            _ if bytes.starts_with(b"\x89isM") => Some(Self::MatchReplay),
            _ if bytes.starts_with(b"\x89isX") => Some(Self::DesyncReport),
            _ if bytes.starts_with(b"\x89isH") => Some(Self::HostSave),
            _ if bytes.starts_with(b"ISOROOM") => Some(Self::RoomSave),
            _ => bytes.starts_with(b"\x89is").then_some(Self::Newer),
        }
    }

    /// Reads no more than the largest scene. The name counts only if the contents say nothing.
    pub fn of_file(path: &Path) -> io::Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)?.take(scene::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(match (Self::of(&bytes), path.extension().and_then(|extension| extension.to_str())) {
            (Self::Other, Some("snapshot")) => Self::Snapshot,
            (Self::Other, Some("replay")) => Self::Replay,
            (Self::Other, Some("html")) => Self::Html,
            (Self::Other, Some("svg")) => Self::Svg,
            (kind, _) => kind,
        })
    }

    /// Why a file of this kind will not do as `wanted`, such as "a scene", and what does open it.
    pub fn mistaken_for(self, wanted: &str) -> String {
        let advice = match self {
            Self::Scene => "`isostep run SCENE --save` or `--record` writes one from it",
            Self::Snapshot => "`isostep run SCENE --from` starts from it",
            Self::Delta => "it means nothing without the snapshot that it was made from",
            Self::Replay => "`isostep replay` checks it",
            Self::MatchReplay | Self::DesyncReport => NEEDS_GAME,
            Self::HostSave => "only its game can open it, with `Host.restore`",
            Self::RoomSave => "only its game can open it, with `Room.wake`",
            Self::Newer => "update isostep",
            Self::Other => return format!("this is not {wanted}, nor any other file that isostep can read"),
            _ => return format!("this is {self}, not {wanted}"),
        };
        format!("this is {self}, not {wanted}; {advice}")
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Scene => "a scene",
            Self::Schema => "a JSON Schema",
            Self::Snapshot => "a snapshot",
            Self::Delta => "a delta between snapshots",
            Self::Replay => "a replay",
            Self::MatchReplay => "a match replay",
            Self::DesyncReport => "a match's desync report",
            Self::HostSave => "a saved match",
            Self::RoomSave => "a saved room",
            Self::Newer => "a newer kind of isostep file",
            Self::Baseline => "a baseline",
            Self::Report => "a determinism report",
            Self::Run => "a run of `isostep verify`",
            Self::Html => "an HTML page",
            Self::Svg => "an SVG picture",
            Self::Other => "another kind of file",
        })
    }
}
