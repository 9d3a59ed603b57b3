//! A stored run, which later ones are compared with to catch a change between commits.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::engine::Kind;
use crate::report::{BaselineResult, Cause, Change, Report, SceneReport, Verdict};
use crate::{Error, Result, files};

const FORMAT: u32 = 1;
const SIZE_LIMIT: u64 = 256 << 20;
const TICKS_PER_LINE: usize = 20;
/// The bytes kept for each tick. They only locate a change: the digest of all ticks detects it.
const MARK_BYTES: usize = 2;

/// The file. It holds nothing that differs between machines but the platforms' names.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Baseline {
    isostep_baseline: u32,
    kind: Kind,
    rules_version: Option<u32>,
    /// Another engine's version, or those of a game's dependencies.
    packages: BTreeMap<String, String>,
    platforms: Vec<String>,
    scenes: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    name: String,
    scene_digest: String,
    ticks: u32,
    /// The last link of the chain.
    run_digest: String,
    /// Lines such as `20: 5e1f 90ab ...`: a tick, and from there on the start of each link.
    marks: Vec<String>,
}

/// For each tick, the SHA-256 of its hash and of the link before.
fn chain(hashes: &[String]) -> Vec<[u8; 32]> {
    let mut link = [0; 32];
    let extend = |hash| {
        link = Sha256::new().chain_update(link).chain_update(hash).finalize().into();
        link
    };
    hashes.iter().map(extend).collect()
}

fn mark(link: &[u8; 32]) -> String {
    hex::encode(&link[..MARK_BYTES])
}

impl Entry {
    fn of(scene: &SceneReport) -> Self {
        let chain = chain(scene.evidence.stable_hashes());
        let line = |(index, links): (usize, &[_])| {
            format!("{}: {}", index * TICKS_PER_LINE, Vec::from_iter(links.iter().map(mark)).join(" "))
        };
        Self {
            name: scene.name.clone(),
            scene_digest: scene.digest.clone(),
            ticks: scene.ticks,
            run_digest: chain.last().map(hex::encode).unwrap_or_default(),
            marks: chain.chunks(TICKS_PER_LINE).enumerate().map(line).collect(),
        }
    }

    fn marks(&self) -> impl Iterator<Item = &str> {
        self.marks.iter().flat_map(|line| line.split_whitespace().skip(1))
    }

    /// `Some` if the run changed, with the tick if the marks show it.
    fn change(&self, scene: &SceneReport) -> Option<Option<u32>> {
        let chain = chain(scene.evidence.stable_hashes());
        let tick = self.marks().zip(&chain).position(|(stored, link)| stored != mark(link));
        let differs = chain.get(self.ticks as usize).is_some_and(|link| hex::encode(link) != self.run_digest);
        (differs || tick.is_some()).then_some(tick.map(|tick| tick as u32))
    }
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        let refuse = |cause: String| {
            Error::input(path, format!("not a baseline that `--update-baseline` wrote: {cause}"))
        };
        let bytes = files::read(path, SIZE_LIMIT)?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let baseline: Self = serde_json::from_slice(json).map_err(|error| refuse(error.to_string()))?;
        if baseline.isostep_baseline != FORMAT {
            let format = baseline.isostep_baseline;
            return Err(Error::input(
                path,
                format!("it has format {format}, and this isostep reads {FORMAT}"),
            ));
        }
        match baseline.scenes.iter().find(|entry| entry.marks().count() as u64 != u64::from(entry.ticks) + 1)
        {
            Some(entry) => Err(refuse(format!("the marks of {} are incomplete", entry.name))),
            None if baseline.scenes.is_empty() => Err(refuse("it has no scenes".into())),
            None => Ok(baseline),
        }
    }

    /// Fails unless an update may write here: over nothing, or over a baseline, even one that a merge broke.
    pub fn check_replaceable(path: &Path) -> Result<()> {
        files::check_writable(path, files::Kind::Baseline)
    }

    /// Stores a run, unless there is no one sound run to store.
    pub fn update(report: &Report, path: &Path) -> Result<()> {
        let unsound = |scene: &SceneReport| scene.reference.is_none() || scene.flaw.is_some();
        let cause = if report.uses.lockstep == Verdict::Unsafe {
            "the runs differ from each other"
        } else if report.scenes.iter().any(unsound) || report.not_reached.iter().any(|own| own.required) {
            "the run is incomplete or proves nothing"
        } else {
            let json =
                serde_json::to_string_pretty(&Self::of(report)).map_err(|error| Error::input(path, error))?;
            return files::write(path, files::Kind::Baseline, json + "\n");
        };
        Err(Error::Inconclusive(format!("{} was not updated, because {cause}", path.display())))
    }

    fn of(report: &Report) -> Self {
        let engine = &report.engine;
        let mut packages = engine.packages.clone();
        // A library has no sources of the user's, and is itself the package.
        if engine.kind == Kind::Javascript && engine.source_digest.is_none() {
            packages.insert(engine.name.clone(), engine.version.clone());
        }
        Self {
            isostep_baseline: FORMAT,
            kind: engine.kind,
            rules_version: engine.rules_version,
            packages,
            platforms: report.covered.clone(),
            scenes: report.scenes.iter().map(Entry::of).collect(),
        }
    }

    /// Compares the reference's run of each scene with the stored one.
    pub fn compare(&self, report: &Report) -> BaselineResult {
        let mut result = BaselineResult::default();
        let now = Self::of(report);
        let mut unmatched: Vec<_> = report.scenes.iter().collect();
        for entry in &self.scenes {
            let Entry { name, ticks, .. } = entry;
            // Two scenes may share a name.
            let namesakes = unmatched.iter().enumerate().filter(|(_, scene)| scene.name == *name);
            let found =
                namesakes.min_by_key(|(_, scene)| scene.digest != entry.scene_digest).map(|(index, _)| index);
            let Some(scene) =
                found.map(|index| unmatched.remove(index)).filter(|scene| scene.reference.is_some())
            else {
                result.gaps.push(format!("{name} is in the baseline, and was not run."));
                continue;
            };
            if let Some(tick) = entry.change(scene) {
                let (causes, words): (Vec<_>, Vec<_>) = self.causes(&now, entry, scene).into_iter().unzip();
                let from = tick.map(|tick| format!(" from tick {tick}")).unwrap_or_default();
                let sentence = format!("{name} differs from the baseline{from}: {}.", words.join("; "));
                result.changes.push(Change {
                    scene: name.clone(),
                    digest: scene.digest.clone(),
                    tick,
                    causes,
                    sentence,
                });
            } else if scene.ticks < *ticks {
                result.gaps.push(format!(
                    "The baseline has {ticks} ticks of {name}, and only {} were run.",
                    scene.ticks
                ));
            } else if scene.ticks > *ticks {
                result.notes.push(format!("The baseline has only the first {ticks} ticks of {name}."));
            }
        }
        result.notes.extend(unmatched.iter().map(|scene| format!("{} is not in the baseline.", scene.name)));

        let missing: Vec<_> =
            self.platforms.iter().filter(|name| !now.platforms.contains(name)).cloned().collect();
        if !missing.is_empty() {
            let list =
                if now.platforms.len() < self.platforms.len() { &mut result.gaps } else { &mut result.notes };
            list.push(format!("The baseline was also run on {}, and this run was not.", missing.join(", ")));
        }
        result
    }

    fn causes(&self, now: &Self, entry: &Entry, scene: &SceneReport) -> Vec<(Cause, String)> {
        let mut causes = Vec::new();
        if entry.scene_digest != scene.digest {
            causes.push((Cause::Scene, "the scene changed".into()));
        }
        if self.kind != now.kind {
            causes.push((Cause::Package, "the baseline is of another engine".into()));
            return causes;
        }
        if let Some((old, new)) = self.rules_version.zip(now.rules_version).filter(|(old, new)| old != new) {
            causes.push((Cause::Rules, format!("isostep's rules changed from version {old} to {new}")));
        }
        for (name, old) in self.packages.iter().filter(|&(name, old)| now.packages.get(name) != Some(old)) {
            let new = now.packages.get(name).map_or("none", String::as_str);
            causes.push((Cause::Package, format!("{name} changed from version {old} to {new}")));
        }
        if causes.is_empty() && now.kind == Kind::Isostep {
            causes.push((
                Cause::Rules,
                "the scene is the same, so the engine's rules changed, though their version did not".into(),
            ));
        } else if causes.is_empty() {
            causes.push((Cause::Game, "the game changed".into()));
        }
        causes
    }
}
