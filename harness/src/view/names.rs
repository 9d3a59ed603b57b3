//! What the page calls files. A page may be sent to others, so it does not show the folders above them.

use std::path::{Component, Path, PathBuf};

/// A path below the working folder stays as it was typed. Another is cut to its file's name, with its folder if
/// two would be the same. Any that still are get a number.
pub fn of(paths: &[PathBuf]) -> Vec<String> {
    let name = |path: &PathBuf| {
        if path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return path.display().to_string();
        }
        let namesakes = paths.iter().filter(|other| other.file_name() == path.file_name()).count();
        let folder =
            path.parent().filter(|&folder| namesakes > 1 && Some(folder) != std::env::home_dir().as_deref());
        let folder = Path::new(folder.and_then(Path::file_name).unwrap_or_default());
        folder.join(path.file_name().unwrap_or_default()).display().to_string()
    };
    let names: Vec<_> = paths.iter().map(name).collect();
    let numbered =
        |(index, name): (usize, &String)| match names[..index].iter().filter(|&own| own == name).count() {
            0 => name.clone(),
            earlier => format!("{name} ({})", earlier + 1),
        };
    names.iter().enumerate().map(numbered).collect()
}
