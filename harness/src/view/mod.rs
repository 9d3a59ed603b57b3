//! The page of `isostep view`. Its script is `js/pages/viewer`, whose `data.ts` describes what is put in it here.

mod gallery;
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
#[derive(Serialize)]
struct Item {
    name: String,
    about: String,
    /// Indices of files.
    sources: Vec<usize>,
    parting: Option<Parting>,
    /// The name of a body for the camera to follow.
    followed: Option<&'static str>,
    notes: Vec<String>,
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
    files: Vec<File>,
    /// One for each file, or none for the embedded scenes.
    watched: Vec<Watched>,
    /// Counts the changes to the files.
    revision: u64,
    sources: Vec<Value>,
    items: Vec<Item>,
}

impl Library {
    /// With no paths, it holds the embedded scenes.
    pub fn open(paths: &[PathBuf]) -> Result<Self> {
        let watched =
            paths.iter().map(|path| Watched { path: path.clone(), stamp: stamp(path), error: None });
        let watched = watched.collect();
        let files: Result<_> = match paths {
            [] => gallery::scenes().map(File::scene).collect(),
            _ => paths.iter().zip(names::of(paths)).map(|(path, name)| File::read(path, &name)).collect(),
        };
        let mut library =
            Self { files: files?, watched, revision: 0, sources: Vec::new(), items: Vec::new() };
        library.prepare();
        Ok(library)
    }

    /// Reads again the files that have changed.
    fn refresh(&mut self) {
        let mut has_changed = false;
        for (watched, file) in self.watched.iter_mut().zip(&mut self.files) {
            let now = stamp(&watched.path);
            if std::mem::replace(&mut watched.stamp, now) != now {
                watched.error = File::read(&watched.path, &file.name)
                    .map(|read| *file = read)
                    .err()
                    .map(|error| error.to_string());
                watched.error.iter().for_each(|error| output::note(format_args!("error: {error}")));
                has_changed = true;
            }
        }
        if has_changed {
            self.revision += 1;
            self.prepare();
        }
    }

    /// Overlays come first, from the earliest difference on, and then each file by itself.
    fn prepare(&mut self) {
        let files = &self.files;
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
            let followed = gallery::followed(&name).filter(|_| self.watched.is_empty());
            singles.push(Item { name, about, sources: vec![index], parting: None, followed, notes });
        }
        overlays.append(&mut singles);
        (self.sources, self.items) = (sources, overlays);
    }

    /// JSON that is safe inside a `script` element.
    fn data(&self, is_served: bool) -> String {
        let errors: Vec<_> = self.watched.iter().filter_map(|watched| watched.error.as_ref()).collect();
        let data = json!({
            "isGallery": self.watched.is_empty(),
            "sources": self.sources,
            "items": self.items,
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
