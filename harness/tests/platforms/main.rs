//! Real runtimes. These need Node, Bun, jsc, Chromium, Firefox, Python and Rust's wasm target:
//! `.ci/run platforms` runs them.

mod action;
mod adapters;
mod engines;
mod games;
mod interrupt;
mod match_files;
mod matches;
mod page;
mod rooms;
mod runtimes;
#[path = "../reports/sample.rs"]
mod sample;
mod starter;
mod support;
mod translation;
mod viewer;
mod views;

use std::time::Duration;

use isostep_harness::platform::{Failure, Platform, Program};

const LIMIT: Duration = Duration::from_secs(60);

const MAIN: &str = "
export default async (host) => {
  const [salt] = await host.read('salt.bin');
  const { add } = await import(host.url('lib', 'a b/add.mjs'));
  let calls = 0;
  return (request) => {
    calls++;
    if (request[0] === 4) return new Uint8Array([calls]);
    globalThis.console?.log('noise');
    if (request[0] === 1) throw new Error('told\\nto');
    while (request[0] === 2);
    return request.map((byte) => add(byte, salt));
  };
};";

fn carries_bytes_and_reports_failures(platform: Platform) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("a b")).unwrap();
    std::fs::write(folder.path().join("a b/add.mjs"), "export const add = (a, b) => a + b;").unwrap();
    let program = Program {
        files: vec![("main.mjs".into(), MAIN.as_bytes().into()), ("salt.bin".into(), vec![200].into())],
        mounts: vec![("lib".into(), folder.path().into())],
        ..Program::default()
    };
    let mut runner = platform.open_js(&program).unwrap();
    assert!(!runner.version().is_empty());

    let request: Vec<u8> = (0..=255).cycle().take(300_000).collect();
    let expected: Vec<u8> = request.iter().map(|byte| byte.wrapping_add(200)).collect();
    assert!(runner.call(&request, LIMIT).unwrap() == expected);
    assert!(matches!(runner.call(&[1], LIMIT), Err(Failure::Refused(cause)) if cause.contains("told")));
    assert_eq!(runner.call(&[3], LIMIT), Ok(vec![203]));
    assert_eq!(runner.call(&[4], LIMIT), Ok(vec![4]));
    runner.restart().unwrap();
    assert_eq!(runner.call(&[4], LIMIT), Ok(vec![1]));
    assert!(matches!(runner.call(&[2], Duration::from_millis(300)), Err(Failure::TimedOut(_))));
}

macro_rules! on_each {
    ($($test:ident: $platform:ident),*) => {$(
        #[test]
        #[ignore = "needs the runtime"]
        fn $test() {
            carries_bytes_and_reports_failures(Platform::$platform);
        }
    )*};
}

on_each!(node: Node, bun: Bun, jsc: Jsc, chromium: Chromium, firefox: Firefox);
