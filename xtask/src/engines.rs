//! `cargo xtask engines`: asks isostep, matter.js and Rapier the same four questions.

use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::tools;

const ENGINES: [(&str, &str); 4] = [
    ("isostep", "isostep"),
    ("matter", "matter.js, rebuilt from poses"),
    ("matter-clone", "matter.js, whole engine cloned"),
    ("rapier", "Rapier"),
];

const SCENES: [(&str, &str); 2] = [
    ("arena50", "Fifty boxes and balls tumble into a bin."),
    ("pyramid20", "A pyramid of 210 boxes stands still. Where nothing tumbles, runtimes can agree by luck."),
];

const TICKS: u32 = 600;

/// Each tick of a run is also saved and restored, and a clone of matter.js with a pyramid in it is megabytes of text.
/// So that one pair of engine and scene runs for fewer ticks. Drift is still followed for 150 after each restore.
const SHORT_RUN: (&str, &str, u32) = ("matter-clone", "pyramid20", 40);

const BROWSERS: [&str; 2] = ["chromium", "firefox"];

/// Sets isostep, matter.js and Rapier side by side in reports/engines.md
///
/// It needs `npm ci`, Chromium and Firefox.
#[derive(clap::Args)]
pub struct Args {}

/// The JSON report of one engine on one scene. The first platform is the server, which the others are compared with.
fn verify(engine: &str, scene: &str) -> Result<Value> {
    let ticks = if (engine, scene) == (SHORT_RUN.0, SHORT_RUN.1) { SHORT_RUN.2 } else { TICKS };
    let server = if engine == "isostep" { "native,node" } else { "node" };
    let output = tools::isostep()?
        .args(["verify", "--json", &format!("scenes/{scene}.json"), "--ticks", &ticks.to_string()])
        .args(["--engine", engine, "--platforms", &format!("{server},{}", BROWSERS.join(","))])
        .stderr(Stdio::inherit())
        .output()
        .context("cannot start isostep")?;
    let report: Value =
        serde_json::from_slice(&output.stdout).with_context(|| format!("{engine} gave no report"))?;
    // An unsafe verdict is an answer. A platform that did not finish is not.
    let failure = items(&report["scenes"])
        .flat_map(|scene| items(&scene["platforms"]))
        .find_map(|p| p["failure"].as_str());
    ensure!(failure.is_none(), "{engine} did not run everywhere: {}", failure.unwrap_or_default());
    Ok(report)
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or("unknown")
}

/// The ticks on which checks of these kinds first differed, on any platform. It is an error if none ran.
fn differences(scene: &Value, kinds: &[&str]) -> Result<Vec<u64>> {
    let checks = items(&scene["platforms"]).flat_map(|platform| items(&platform["checks"]));
    let checks: Vec<_> = checks.filter(|check| kinds.contains(&text(&check["kind"]))).collect();
    ensure!(!checks.is_empty(), "no check of {kinds:?} ran");
    let failed = checks.into_iter().filter(|check| check["identical"] != true);
    failed.map(|check| check["firstDifferentTick"].as_u64().context("a failed check has no tick")).collect()
}

fn repeats(scene: &Value) -> Result<String> {
    Ok(differences(scene, &["repeat"])?
        .iter()
        .min()
        .map_or("yes".into(), |tick| format!("**no**, from tick {tick}")))
}

fn restores(scene: &Value) -> Result<String> {
    Ok(if differences(scene, &["roundTrip", "drift", "lateJoin"])?.is_empty() { "yes" } else { "**no**" }
        .into())
}

fn drift(scene: &Value) -> Result<String> {
    let meters = scene["drift"]["restored"].as_f64().context("drift was not measured")?;
    let decimals = (1.0 - meters.log10().floor()).max(0.0) as usize;
    Ok(if meters == 0.0 { "0".into() } else { format!("**{meters:.decimals$} m**") })
}

fn browsers_match(scene: &Value) -> Result<String> {
    let browsers = items(&scene["platforms"]).filter(|platform| BROWSERS.contains(&text(&platform["name"])));
    let differing: Vec<_> = (browsers.filter(|browser| browser["status"] != "identical"))
        .map(|browser| format!("{} from tick {}", text(&browser["name"]), browser["firstDifferentTick"]))
        .collect();
    Ok(if differing.is_empty() { "yes".into() } else { format!("**no**: {}", differing.join(", ")) })
}

fn table(reports: &[Value]) -> Result<String> {
    type Answer = fn(&Value) -> Result<String>;
    let questions: [(&str, Answer); 4] = [
        ("Does it repeat in one process?", repeats),
        ("Is a restore bit-identical?", restores),
        ("What is the drift over 150 ticks?", drift),
        ("Does a browser match the server?", browsers_match),
    ];
    let mut table = format!(
        "| | {} |\n|---|{}\n",
        ENGINES.map(|(_, label)| label).join(" | "),
        "---|".repeat(ENGINES.len())
    );
    for (question, answer) in questions {
        let answers: Result<Vec<_>> = reports.iter().map(|report| answer(&report["scenes"][0])).collect();
        table += &format!("| {question} | {} |\n", answers?.join(" | "));
    }
    for ((_, label), report) in ENGINES.iter().zip(reports) {
        let ticks = &report["scenes"][0]["ticks"];
        if *ticks != TICKS {
            table += &format!(
                "\nThe column \"{label}\" is of {ticks} ticks and not {TICKS}, since its saves are so slow.\n"
            );
        }
    }
    Ok(table)
}

fn method(reports: &[Value]) -> String {
    let scene = &reports[0]["scenes"][0];
    let version = |thing: &Value| format!("{} {}", text(&thing["name"]), text(&thing["version"]));
    let engines: Vec<_> = reports.iter().map(|report| version(&report["engine"])).collect();
    let runtimes: Vec<_> = items(&reports[1]["scenes"][0]["platforms"]).map(version).collect();
    format!(
        "## Method\n\nEach column is `isostep verify --engine ENGINE` over {} ticks. The server is Node, and for isostep \
         a native build, which Node is compared with too. Drift is the largest position error after any of {} restore \
         points. isostep and Rapier restore from their own snapshots. matter.js has none, and is restored in two \
         ways. Rebuilt from poses (`matter`), it gets each body's position, angle, velocities and sleep state, which \
         is what a server can afford to send. Cloned (`matter-clone`), it keeps every object of its engine, as with \
         `structuredClone` or `v8.serialize`. \
         [docs/engines.md](../docs/engines.md) says how scenes are translated.\n\n\
         - Engines: {}\n- Runtimes: {}\n- Machine: {}\n",
        scene["ticks"],
        scene["drift"]["restorePoints"],
        engines.join(", "),
        runtimes.join(", "),
        text(&reports[0]["machine"]),
    )
}

pub fn run(Args {}: Args) -> Result<()> {
    let mut page = "# Three engines, four questions\n\nWritten by `cargo xtask engines`.\n\n".to_owned();
    let mut first_method = None;
    for (name, about) in SCENES {
        let reports = ENGINES.iter().map(|(engine, _)| verify(engine, name)).collect::<Result<Vec<_>>>()?;
        page += &format!("## {name}\n\n{about}\n\n{}\n", table(&reports)?);
        first_method.get_or_insert_with(|| method(&reports));
    }
    page.extend(first_method);
    print!("{page}");
    let folder = tools::root()?.join("reports");
    let draft = folder.join(".engines.md.tmp");
    std::fs::create_dir_all(&folder)?;
    std::fs::write(&draft, page)?;
    Ok(std::fs::rename(draft, folder.join("engines.md"))?)
}
