//! Files as users bring them: ordinary ones work, and bad ones are refused with nothing lost.

use std::fs::{self, File};

use crate::{Folder, SCENE};

#[test]
fn a_scene_from_a_windows_editor_under_an_awkward_path_gives_the_same_hash_in_wasm() {
    let folder = Folder::new();
    let clean = SCENE.replace("ball", "балон ⚽");
    folder.write("scene.json", &clean);
    let expected = folder.run("run scene.json --ticks 31 --json").exits(0).json();

    let edited = clean.replace("[0, -10]", "[0E0, -1.0e+1,] /* down */").replace('\n', " // note\r\n");
    let utf16: Vec<_> =
        "\u{feff}".encode_utf16().chain(edited.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    fs::create_dir(folder.0.path().join("my #1 niveaux")).unwrap();
    folder.write("my #1 niveaux/-été 100%.JSON", utf16);
    let verify = "verify 'my #1 niveaux/-été 100%.JSON' --ticks 31 --platforms native,wasmi --json";
    let scene = &folder.run(verify).exits(0).json()["scenes"][0];
    assert_eq!(
        (&scene["name"], &scene["platforms"][1]["finalHash"]),
        (&"-été 100%".into(), &expected["hash"])
    );
}

#[test]
fn what_is_past_a_limit_is_refused_with_the_limit() {
    let folder = Folder::new();
    for (name, size) in [("huge.json", (32 << 20) + 1), ("huge.replay", (1 << 30) + 1)] {
        File::create(folder.0.path().join(name)).unwrap().set_len(size).unwrap();
    }
    folder.write("deep.json", "[".repeat(100_000));
    for (arguments, cause) in [
        ("verify huge.json", "32 MiB"),
        ("replay huge.replay", "1024 MiB"),
        ("run scene.json --from huge.replay", "1024 MiB"),
        ("merge huge.replay", "1024 MiB"),
        ("run deep.json", "32 deep"),
        ("verify --ticks 1000001", "1000000"),
        ("drift --ticks 10001", "10000"),
        ("drift --restore-at 1000001", "1000000"),
    ] {
        folder.run(arguments).exits(2).says(cause);
    }
}

#[test]
fn a_damaged_or_newer_snapshot_or_replay_is_refused_by_every_reader() {
    let folder = Folder::new();
    folder.run("run scene.json --ticks 9 --save snapshot --record replay").exits(0);
    let saved = folder.read("snapshot");
    for (kind, reader) in [("snapshot", "run scene.json --save snapshot --from"), ("replay", "replay")] {
        let good = folder.read(kind);
        let body = &good[..good.len() - 8];
        let flipped = [&body[..20], &[body[20] ^ 1], &good[21..]].concat();
        // The versions of the format and of the rules follow the four magic bytes.
        let newer = |at: usize| {
            let body = [&body[..at], &[99], &body[at + 1..]].concat();
            [&body[..], &xxhash_rust::xxh3::xxh3_64(&body).to_le_bytes()].concat()
        };
        for (bytes, cause) in
            [(body.to_vec(), "cut short"), (flipped, "damaged"), (newer(4), "99"), (newer(5), "99")]
        {
            folder.write("bad", bytes);
            for command in [reader, "diff snapshot"] {
                folder.run(&format!("{command} bad")).exits(2).says("bad: ").says(cause);
            }
        }
    }
    assert_eq!(folder.read("snapshot"), saved);
}

#[test]
#[cfg(unix)]
fn saving_goes_through_a_link_and_spares_a_read_only_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    let path = |name: &str| folder.0.path().join(name);
    folder.write("real", "");
    symlink("real", path("link")).unwrap();
    folder.run("run scene.json --ticks 1 --save link").exits(0);
    let saved = folder.read("real");
    assert!(path("link").is_symlink() && !saved.is_empty());

    fs::set_permissions(path("real"), fs::Permissions::from_mode(0o444)).unwrap();
    folder.run("run scene.json --ticks 2 --save link").exits(2).says("read-only");
    assert_eq!(folder.read("real"), saved);
}

#[test]
fn a_replay_or_snapshot_is_told_from_a_scene() {
    let folder = Folder::new();
    folder.run("run scene.json --ticks 2 --save snapshot --record replay").exits(0);
    folder.run("verify replay").exits(2).says("this is a replay").says("isostep replay");
    folder.run("drift snapshot").exits(2).says("this is a snapshot");
}

#[test]
fn a_scene_in_which_nothing_moves_proves_nothing() {
    let folder = Folder::new();
    let still = |kind| {
        format!(
            r#"{{"gravity": [0, 0], "bodies": [{{"id": "a", "type": "{kind}", "shapes": [{{"circle": 1}}]}}]}}"#
        )
    };
    for scene in ["{}".into(), still("static"), still("dynamic")] {
        folder.write("still.json", scene);
        folder
            .run("verify still.json --ticks 5 --platforms native,wasmi")
            .exits(3)
            .says("no body ever moved");
        folder.run("drift still.json --span 5").exits(3);
    }
}

#[test]
fn no_output_replaces_a_file_of_another_kind() {
    let folder = Folder::new();
    let verify = "verify scene.json --ticks 3 --platforms native,wasmi";
    let outputs = [
        ("snapshot", "run scene.json --ticks 2 --save".into()),
        ("replay", "run scene.json --ticks 2 --record".into()),
        ("picture", "run scene.json --ticks 2 --svg".into()),
        ("page", "view scene.json --out".into()),
        ("baseline", format!("{verify} --update-baseline --baseline")),
        ("level", "new --force".into()),
    ];
    for (own, command) in &outputs {
        for _ in 0..2 {
            folder.run(&format!("{command} {own}")).exits(0);
        }
    }
    folder.write("match", b"\x89isM\x01");
    folder.write("notes", "Buy milk");
    for victim in outputs.iter().map(|(name, _)| *name).chain(["match", "notes"]) {
        let before = folder.read(victim);
        // --force is for text of any kind.
        let spared = outputs.iter().filter(|(own, _)| *own != victim && (*own, victim) != ("level", "notes"));
        for (_, command) in spared {
            folder.run(&format!("{command} {victim}")).exits(2).says("would replace it");
            assert_eq!(folder.read(victim), before, "{command} {victim}");
        }
    }

    for name in ["report.json", "report.md", "report.xml", "report.html", "run.json"] {
        folder.run(&format!("{verify} --plant-fault wasmi:2 --out out")).exits(1);
        let (name, own) = (format!("out/{name}"), folder.read(&format!("out/{name}")));
        folder.run(&format!("view --out {name}")).exits(2);
        folder.write(&name, "Buy milk");
        folder.run(&format!("{verify} --out out")).exits(2).says("would replace it");
        assert_eq!(folder.read(&name), b"Buy milk");
        folder.write(&name, own);
    }
}

#[test]
fn every_reader_says_what_a_file_of_a_match_or_a_room_is() {
    let folder = Folder::new();
    for (bytes, kind) in [
        (&b"\x89isM\x01\x02\xff"[..], "this is a match replay"),
        (b"\x89isX\x01", "this is a match's desync report"),
        (b"\x89isH\x01", "this is a saved match"),
        (b"ISOROOM\x01\xff", "this is a saved room"),
        (b"\x89is~\x01", "this is a newer kind"),
    ] {
        folder.write("file", bytes);
        for reader in ["replay", "diff file", "view", "run", "run scene.json --from", "verify"] {
            folder.run(&format!("{reader} file")).exits(2).says(kind);
        }
    }
    for bytes in [b"\x89isM\x02", b"\x89isX\x01"] {
        folder.write("file", bytes);
        for reader in ["replay", "diff", "view"] {
            folder.run(&format!("{reader} file")).exits(2).says("--room MODULE or --game DIR");
        }
    }
}
