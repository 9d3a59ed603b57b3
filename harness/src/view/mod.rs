//! The page of `isostep view`. Its script is `js/pages/viewer`, whose `data.ts` describes what is put in it here.

mod film;
mod gallery;
mod matches;
mod names;
mod overlay;
mod server;
mod showpieces;
mod source;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::{Value, json};

use self::film::Player;
pub use self::matches::Matches;
use self::overlay::Parting;
pub use self::server::Server;
use self::source::{Contents, File};
use crate::desync::compare::compare_all;
use crate::drawing::theme;
use crate::engine::builtin::MODULE;
use crate::{Error, Result, markup, output};

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("../../js/dist/pages/viewer.js");
const GLUE: &str = include_str!("../../wasm/isostep.js");

/// Something to open: one file, or two overlaid.
#[derive(Default, Serialize)]
struct Item {
    name: String,
    about: String,
    /// Indices of files.
    sources: Vec<usize>,
    parting: Option<Parting>,
    /// The name of a body for the camera to follow.
    followed: Option<&'static str>,
    notes: Vec<String>,
    /// Of a match: for each of `sources`, what its players did.
    players: Vec<Vec<Player>>,
    /// The name of each player who sees only a part of that match, and the index of the source with that part.
    views: Vec<(String, usize)>,
}

/// What the page gets.
#[derive(Default)]
struct Catalogue {
    sources: Vec<Value>,
    items: Vec<Item>,
}

enum Files {
    Worlds(Vec<File>),
    Matches(Matches),
}

impl Files {
    fn read_again(&mut self, index: usize, path: &Path) -> Result<()> {
        match self {
            Self::Worlds(files) => files[index] = File::read(path, &files[index].name)?,
            Self::Matches(matches) => matches.files[index] = Matches::read(&[path.into()])?.remove(0),
        }
        Ok(())
    }

    fn catalogue(&self, is_gallery: bool) -> Result<Catalogue> {
        match self {
            Self::Worlds(files) => Ok(catalogue(files, is_gallery)),
            Self::Matches(matches) => matches.catalogue(),
        }
    }
}

/// Overlays come first, from the earliest difference on, and then each file by itself.
fn catalogue(files: &[File], is_gallery: bool) -> Catalogue {
    let recordings = files.iter().enumerate().filter_map(|(index, file)| match &file.contents {
        Contents::Recording(recording) => Some((index, &*file.name, recording)),
        Contents::Scene(_) => None,
    });
    let recordings: Vec<_> = recordings.collect();
    let mut notes = vec![Vec::new(); files.len()];
    let mut overlays = Vec::new();
    for (pair, found) in compare_all(&Vec::from_iter(recordings.iter().map(|own| own.2))) {
        let [a, b] = pair.map(|index| recordings[index]);
        match overlay::item([a, b], found) {
            Ok(item) => overlays.push(item),
            Err(why) => notes[b.0].push(format!("It is not overlaid on {}: {why}.", a.1)),
        }
    }
    overlays.sort_by_key(|item| item.parting.as_ref().map_or(u64::MAX, |parting| parting.tick));
    let (mut sources, mut singles) = (Vec::new(), Vec::new());
    for (index, (file, mut notes)) in files.iter().zip(notes).enumerate() {
        let own: Vec<_> = overlays.iter_mut().filter(|item| item.sources.contains(&index)).collect();
        let partings: Vec<_> = own.iter().filter_map(|item| Some(item.parting.as_ref()?.tick)).collect();
        let (source, note) = file.source(&partings);
        own.into_iter().for_each(|item| item.notes.extend(note.clone()));
        notes.extend(note);
        sources.push(source);
        let (name, about) = (file.name.clone(), file.about.clone());
        let followed = gallery::followed(&name).filter(|_| is_gallery);
        singles.push(Item { name, about, sources: vec![index], followed, notes, ..Item::default() });
    }
    overlays.append(&mut singles);
    Catalogue { sources, items: overlays }
}

/// A path, and how it was when it was last read.
struct Watched {
    path: PathBuf,
    stamp: Option<(SystemTime, u64)>,
    /// Why that reading failed. The file is then shown as it was before.
    error: Option<String>,
}

/// The time and size of a file. A pipe has none, so it is never read again.
fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The files on view.
pub struct Library {
    files: Files,
    /// One for each file, or none for the embedded scenes.
    watched: Vec<Watched>,
    /// Counts the changes to the files.
    revision: u64,
    catalogue: Catalogue,
}

fn watch<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Vec<Watched> {
    paths.into_iter().map(|path| Watched { path: path.clone(), stamp: stamp(path), error: None }).collect()
}

impl Library {
    /// With no paths, it holds the embedded scenes.
    pub fn open(paths: &[PathBuf]) -> Result<Self> {
        let watched = watch(paths);
        let files: Result<_> = match paths {
            [] => gallery::scenes().map(File::scene).collect(),
            _ => paths.iter().zip(names::of(paths)).map(|(path, name)| File::read(path, &name)).collect(),
        };
        Self::new(watched, Files::Worlds(files?))
    }

    pub fn of_matches(matches: Matches) -> Result<Self> {
        Self::new(watch(matches.files.iter().map(|file| &file.path)), Files::Matches(matches))
    }

    fn new(watched: Vec<Watched>, files: Files) -> Result<Self> {
        Ok(Self { catalogue: files.catalogue(watched.is_empty())?, files, watched, revision: 0 })
    }

    /// Reads again the files that have changed.
    fn refresh(&mut self) {
        for (index, watched) in self.watched.iter_mut().enumerate() {
            let now = stamp(&watched.path);
            if std::mem::replace(&mut watched.stamp, now) != now {
                let read =
                    self.files.read_again(index, &watched.path).and_then(|()| self.files.catalogue(false));
                watched.error = read.map(|new| self.catalogue = new).err().map(|error| error.to_string());
                watched.error.iter().for_each(|error| output::note(format_args!("error: {error}")));
                self.revision += 1;
            }
        }
    }

    /// JSON that is safe inside a `script` element.
    fn data(&self, is_served: bool) -> String {
        let errors: Vec<_> = self.watched.iter().filter_map(|watched| watched.error.as_ref()).collect();
        let data = json!({
            "isGallery": self.watched.is_empty(),
            "sources": self.catalogue.sources,
            "items": self.catalogue.items,
            "errors": errors,
            "revision": is_served.then_some(self.revision),
        });
        data.to_string().replace('<', "\\u003c")
    }

    /// The whole page. One that is served asks for changes to the files.
    pub fn page(&self, is_served: bool) -> Result<String> {
        let context = json!({
            "isGallery": self.watched.is_empty(),
            "isServed": is_served,
            "version": env!("CARGO_PKG_VERSION"),
            "style": theme() + STYLE,
            "glue": BASE64_STANDARD.encode(GLUE),
            "module": BASE64_STANDARD.encode(MODULE),
            "data": self.data(is_served),
            "script": SCRIPT,
        });
        markup::render(TEMPLATE, &context).map_err(|error| Error::Usage(error.to_string()))
    }
}
