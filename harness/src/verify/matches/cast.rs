//! Which platform plays which part in a match.

use crate::engine::peer::Seat;
use crate::engine::schedule::Stay;
use crate::platform::Platform;

/// One guest's time in the match.
pub struct Part<'a> {
    pub seat: Seat,
    pub platform: &'a Platform,
    pub from: u32,
    pub until: u32,
}

pub struct Cast<'a> {
    pub host: &'a Platform,
    /// Where the host goes on after its save.
    pub restored_host: &'a Platform,
    pub guests: Vec<Part<'a>>,
}

impl<'a> Cast<'a> {
    /// Each other platform gets one player, or a spectator if there are too few. Any more players are on the host's.
    pub fn new(host: &'a Platform, platforms: &[&'a Platform], schedule: &[Stay]) -> Self {
        let mut others: Vec<_> = platforms.iter().copied().filter(|&platform| platform != host).collect();
        // The interpreter is too slow to roll back, unless nothing else runs wasm.
        if others.iter().any(|platform| platform.is_javascript()) {
            others.retain(|&platform| *platform != Platform::Wasmi);
        }
        // The first player stays throughout, so it goes to what is least like the host.
        others.sort_by_key(|other| other.javascript_engine() == host.javascript_engine());
        let is_quick =
            |other: &&Platform| !matches!(other, Platform::Wasmi | Platform::Chromium | Platform::Firefox);
        let restored_host = others.iter().copied().find(is_quick).unwrap_or(host);

        let mut names = Vec::new();
        let mut guests = Vec::new();
        for Stay { name, from, until } in schedule {
            if !names.contains(&name) {
                names.push(name);
            }
            let platform =
                others.get(names.iter().take_while(|&&own| own != name).count()).copied().unwrap_or(host);
            guests.push(Part {
                seat: Seat { name: name.clone(), spectator: false },
                platform,
                from: *from,
                until: *until,
            });
        }
        guests.extend(others.iter().skip(names.len()).map(|&platform| Part {
            seat: Seat { name: format!("spectator on {platform}"), spectator: true },
            platform,
            from: 0,
            until: u32::MAX,
        }));
        Self { host, restored_host, guests }
    }
}
