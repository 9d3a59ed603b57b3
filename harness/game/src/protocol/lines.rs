//! Requests on standard input, and answers on standard output.

use std::env::consts::{ARCH, OS};
use std::io::{self, Write};

/// Answers each line until the input ends. A reply must hold no line break.
pub fn serve(answer: impl Fn(&[u8]) -> Result<Vec<u8>, String>) -> io::Result<()> {
    let endian = if cfg!(target_endian = "big") { "big" } else { "little" };
    let build = if cfg!(debug_assertions) { "debug" } else { "release" };
    say("ready", format!("{OS}-{ARCH}, {}-bit {endian}-endian, {build}", usize::BITS).as_bytes())?;
    for line in io::stdin().lines() {
        match answer(line?.as_bytes()) {
            Ok(reply) => say("reply", &reply)?,
            Err(error) => say("error", error.replace(['\r', '\n'], " ").as_bytes())?,
        }
    }
    Ok(())
}

fn say(kind: &str, body: &[u8]) -> io::Result<()> {
    // The first newline ends any line that the game left open.
    io::stdout().write_all(&[b"\n@isostep ", kind.as_bytes(), b" ", body, b"\n"].concat())
}
