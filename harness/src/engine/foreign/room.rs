//! A room's definition, played by bots. Its script speaks the protocol of games.

use std::path::Path;

use super::project::{Project, ROOM};
use crate::engine::game::{GameSession, diff_states};
use crate::engine::schedule::{Stay, schedule};
use crate::engine::{Coverage, Engine, EngineInfo, FieldDifference, Hazard, Kind, Playthrough, Session};
use crate::platform::{Failure, Platform, Runner};
use crate::scene_file::SceneFile;
use crate::{Error, Result};

/// A module whose default export is a room's definition.
pub struct Room {
    project: Project,
    schedule: Vec<Stay>,
}

impl Room {
    /// `path` is relative to the working directory.
    pub fn open(path: &Path, players: u32) -> Result<Self> {
        let mut project = Project::load(path, Path::new("."), ROOM)?;
        if !project.add_package("isostep")? {
            return Err(Error::input(
                path,
                "its project does not have the package isostep; run `npm install`",
            ));
        }
        project.info.kind = Kind::Room;
        project.info.players = Some(players);
        Ok(Self { project, schedule: schedule(players) })
    }

    fn session(&self, runner: Box<dyn Runner>) -> GameSession {
        GameSession { runner, schedule: self.schedule.clone() }
    }
}

impl Engine for Room {
    fn info(&self) -> EngineInfo {
        self.project.info.clone()
    }

    fn supports(&self, platform: &Platform) -> bool {
        super::has_web_apis(platform)
    }

    fn accept(&self, _: &SceneFile) -> Result<()> {
        Ok(())
    }

    fn open(&self, platform: &Platform) -> Result<Box<dyn Session>, Failure> {
        Ok(Box::new(self.session(platform.open_js(&self.project.program(false))?)))
    }

    fn diff(&self, expected: &[u8], actual: &[u8]) -> Vec<FieldDifference> {
        diff_states(expected, actual)
    }

    fn hazards(&self) -> Vec<Hazard> {
        self.project.hazards()
    }

    fn coverage(&self, platforms: &[Platform], play: Playthrough) -> Option<Coverage> {
        Some(self.project.coverage(platforms, |runner| {
            let mut session = self.session(runner);
            play(&mut session).map(|()| session.runner)
        }))
    }
}
