//! JavaScript to be run on a platform.

use std::borrow::Cow;
use std::path::PathBuf;

/// ES modules and data that answer requests in any JavaScript runtime.
///
/// The file `main.mjs` is the entry. Its default export is a `Program` of `js/host.ts`: given the
/// host, it returns the function that turns the bytes of a request into the bytes of the reply.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// Files by plain name, side by side, so they import each other as `./name.mjs`.
    pub files: Vec<(String, Cow<'static, [u8]>)>,
    /// Folders by plain name. `host.url(name, "a/b.js")` is a URL that imports a file in one.
    pub mounts: Vec<(String, PathBuf)>,
    /// The import map of browsers: a bare specifier, then a mount and a path in it (`mount/a/b.js`).
    pub imports: Vec<(String, String)>,
}
