//! Two simulations of one tick that differ.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Debug, Display};

use super::SavedFrame;

/// How many differences are printed, of the world and of the game.
const SHOWN: usize = 20;

/// A tick that was simulated twice with the same inputs, and came out differently. Something that the step
/// depends on is not rolled back. It prints the fields that differ.
#[derive(Clone)]
#[non_exhaustive]
pub struct Mismatch<G> {
    /// What the first simulation gave.
    pub first: SavedFrame<G>,
    /// What the simulation after the rollback gave.
    pub again: SavedFrame<G>,
}

impl<G: Debug> Display for Mismatch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, again } = self;
        write!(f, "tick {} differs when it is simulated again with the same inputs:", first.tick())?;
        let world: Vec<_> = first.snapshot().diff(again.snapshot()).iter().map(ToString::to_string).collect();
        let game = game_differences([first.game(), again.game()]);
        if world.is_empty() && game.is_empty() {
            f.write_str("\n  the game's checksum, though its Debug output is the same")?;
        }
        for lines in [game, world] {
            lines.iter().take(SHOWN).try_for_each(|line| write!(f, "\n  {line}"))?;
            if lines.len() > SHOWN {
                write!(f, "\n  and {} more", lines.len() - SHOWN)?;
            }
        }
        Ok(())
    }
}

/// As `Display`, so that `unwrap` shows the fields and not two whole worlds.
impl<G: Debug> Debug for Mismatch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

fn game_differences(games: [&dyn Debug; 2]) -> Vec<String> {
    let texts = games.map(|game| format!("{game:#?}"));
    let sides = [values(&texts[0]), values(&texts[1])];
    let paths: BTreeSet<_> = sides.iter().flat_map(BTreeMap::keys).collect();
    let differing = paths.into_iter().filter_map(|path| {
        let [first, again] = sides.each_ref().map(|side| side.get(path).copied().unwrap_or("absent"));
        (first != again).then(|| format!("{path} is {first} against {again}"))
    });
    differing.collect()
}

/// The lines of pretty `Debug` output by path, such as `game.players[1].score`. A line that opens a record or a
/// list has the type's or variant's name as its value.
fn values(text: &str) -> BTreeMap<String, &str> {
    let mut values = BTreeMap::new();
    // The path of each open record or list, and how many items it has so far.
    let mut open: Vec<(String, usize)> = Vec::new();
    for line in text.lines() {
        let item = line.trim_start();
        // Only a closing line that goes on is of interest: the end of a map's key, with its value.
        if item.starts_with([')', ']', '}']) && !item.contains(": ") {
            continue;
        }
        open.truncate((line.len() - item.len()) / 4);
        let item = item.strip_suffix(',').unwrap_or(item);
        let named = item.split_once(": ").filter(|(name, _)| is_whole(name));
        let (path, value) = match (open.last_mut(), named) {
            (None, _) => ("game".into(), item),
            (Some((parent, _)), Some((name, value))) => (format!("{parent}.{name}"), value),
            (Some((parent, count)), None) => {
                *count += 1;
                (format!("{parent}[{}]", *count - 1), item)
            }
        };
        values.insert(path.clone(), value);
        open.push((path, 0));
    }
    values
}

/// Whether the text before a colon is a field or a key, and not a part of a string or of a longer key.
fn is_whole(name: &str) -> bool {
    name.matches('"').count().is_multiple_of(2) && !name.contains(['{', ')', ']', '}'])
}
