//! From "they differ" to why: what `diff`, `replay` and `soak` find, and how it is shown.

pub mod compare;
pub mod matches;
pub mod recheck;
pub mod simulator;

use std::path::Path;

use isostep::replay::{AttachmentDifference, Divergence, Replay};
use isostep::{Difference, Snapshot};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::engine::Scope;
use crate::engine::game;
use crate::files::Kind;
use crate::output::printable;
use crate::{Error, Result, files, terminal};

/// The largest snapshot or replay that is read.
pub const SIZE_LIMIT: u64 = 1 << 30;
/// How many rows of each table are shown unless all are asked for.
pub const ROWS_SHOWN: usize = 20;
pub const NO_FIELDS: &str = "No fields can be shown: a state was not stored, and cannot be reproduced here.";
/// How many bytes of an attachment are shown.
const BYTES_SHOWN: usize = 16;

/// The contents of a file of either kind.
pub enum Recording {
    Snapshot(Snapshot),
    Replay(Replay),
}

impl Recording {
    /// Tells the kind by the contents, not the name.
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(&files::read(path, SIZE_LIMIT)?, path)
    }

    /// Reads the contents of the file at `path`.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self> {
        let loaded = match Kind::of(bytes) {
            Kind::Replay => Replay::from_bytes(bytes).map(Self::Replay),
            Kind::Snapshot => Snapshot::from_bytes(bytes).map(Self::Snapshot),
            kind => return Err(Error::input(path, kind.mistaken_for("a snapshot or a replay of a world"))),
        };
        loaded.map_err(|error| Error::input(path, error))
    }
}

/// How two runs, `a` and `b`, differ.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Contrast {
    /// The tick that `fields` are of, or `None` if the states were not to be had.
    pub states_at: Option<u64>,
    pub fields: Vec<Field>,
    /// Of a match.
    pub moves: Vec<MoveDifference>,
    pub commands: Vec<LoneCommand>,
    /// The values that differ between commands of one kind for the same bodies.
    pub command_fields: Vec<Field>,
    /// Whether both have the same commands, in another order.
    pub commands_reordered: bool,
    pub attachments: Vec<Attachment>,
    /// The values that differ in attachments that are JSON.
    pub attachment_fields: Vec<AttachmentField>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Field {
    pub scope: Scope,
    pub name: String,
    pub field: String,
    pub a: String,
    pub b: String,
}

/// What a player did on one side of a match, and on the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MoveDifference {
    pub player: String,
    /// `input` or `commands`.
    pub what: &'static str,
    pub a: String,
    pub b: String,
}

/// A command that only one side has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LoneCommand {
    /// `a` or `b`.
    pub side: &'static str,
    pub bodies: Vec<String>,
    pub command: String,
}

/// Bytes of the game's own, in hex.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Attachment {
    pub name: String,
    pub a: Option<String>,
    pub b: Option<String>,
}

/// A value in an attachment that is JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct AttachmentField {
    pub name: String,
    /// Its path, such as `players.0.score`.
    pub field: String,
    pub a: String,
    pub b: String,
}

impl From<Difference> for Field {
    fn from(Difference { scope, name, field, a, b, .. }: Difference) -> Self {
        Self { scope: scope.into(), name, field, a, b }
    }
}

impl From<Divergence> for Contrast {
    fn from(found: Divergence) -> Self {
        let commands = found.commands.into_iter().map(|own| LoneCommand {
            side: if own.in_first { "a" } else { "b" },
            bodies: own.bodies,
            command: own.text,
        });
        let attachment_fields = found.attachments.iter().flat_map(json_fields).collect();
        let attachments = found.attachments.into_iter().map(|own| Attachment {
            name: own.name,
            a: own.a.map(hex::encode),
            b: own.b.map(hex::encode),
        });
        Self {
            states_at: found.states_at,
            fields: found.differences.into_iter().map(Field::from).collect(),
            moves: Vec::new(),
            commands: commands.collect(),
            command_fields: found.command_fields.into_iter().map(Field::from).collect(),
            commands_reordered: found.is_reordered,
            attachments: attachments.collect(),
            attachment_fields,
        }
    }
}

/// None unless both sides are JSON. None either if they differ only in spacing or in the order of keys.
fn json_fields(found: &AttachmentDifference) -> Vec<AttachmentField> {
    fn json(bytes: &Option<Vec<u8>>) -> Option<game::State<'_>> {
        Some(game::State::parse(serde_json::from_slice::<&RawValue>(bytes.as_ref()?).ok()?.get()))
    }
    let (Some(a), Some(b)) = (json(&found.a), json(&found.b)) else { return Vec::new() };
    let fields = a.diff(&b).into_iter().map(|own| AttachmentField {
        name: found.name.clone(),
        field: match own.scope {
            Scope::World => own.field,
            scope => format!("{}: {}", scope.describe(&own.name), own.field),
        },
        a: own.expected,
        b: own.actual,
    });
    fields.collect()
}

impl Contrast {
    pub fn of_states(a: &Snapshot, b: &Snapshot) -> Self {
        let fields = a.diff(b).into_iter().map(Field::from).collect();
        Self { states_at: Some(a.tick()), fields, ..Self::default() }
    }

    /// The tables, for a terminal.
    pub fn text(&self, sides: [&str; 2], limit: usize) -> String {
        let mut parts: Vec<_> = self.tables(sides, limit).iter().map(Table::text).collect();
        parts.extend(self.states_at.is_none().then(|| NO_FIELDS.into()));
        parts.join("\n\n")
    }

    /// Tables of at most `limit` rows each, with `sides` as the names of the two runs.
    pub fn tables(&self, sides: [&str; 2], limit: usize) -> Vec<Table> {
        let commands = self.commands.iter().map(|own| {
            let side = sides[usize::from(own.side == "b")];
            vec![side.into(), own.bodies.join(", "), own.command.clone()]
        });
        let values = self
            .attachment_fields
            .iter()
            .map(|own| vec![own.name.clone(), own.field.clone(), own.a.clone(), own.b.clone()]);
        let is_shown = |name: &str| self.attachment_fields.iter().any(|own| own.name == name);
        let bytes = (self.attachments.iter().filter(|own| !is_shown(&own.name)))
            .map(|own| [vec![own.name.clone()], own.excerpts().into()].concat());
        let (at, [a, b]) = (self.states_at.map(|tick| format!("Fields that differ at tick {tick}")), sides);
        let fields = |title: &str, fields: &[Field]| {
            let row = |own: &Field| {
                vec![own.scope.describe(&own.name), own.field.clone(), own.a.clone(), own.b.clone()]
            };
            section(title, &["of", "field", a, b], fields.iter().map(row).collect(), limit)
        };
        let title = if self.commands_reordered {
            "The same commands, in another order"
        } else {
            "Commands that differ"
        };
        let moves = self
            .moves
            .iter()
            .map(|own| vec![own.player.clone(), own.what.into(), own.a.clone(), own.b.clone()]);
        let tables = [
            section("What the players did", &["player", "what", a, b], moves.collect(), limit),
            section(title, &["in", "bodies", "command"], commands.collect(), limit),
            fields("Where those commands differ", &self.command_fields),
            section("Game state that differs", &["name", "field", a, b], values.collect(), limit),
            section("Game state that differs, in bytes", &["name", a, b], bytes.collect(), limit),
            at.and_then(|title| fields(&title, &self.fields)),
        ];
        tables.into_iter().flatten().collect()
    }
}

impl Attachment {
    /// Both values, from just before where they part.
    fn excerpts(&self) -> [String; 2] {
        let digits = |side: &Option<String>| side.clone().unwrap_or_default().into_bytes();
        let alike = digits(&self.a).into_iter().zip(digits(&self.b)).take_while(|(a, b)| a == b).count() / 2;
        let from = alike - alike % BYTES_SHOWN;
        [&self.a, &self.b].map(|side| match side {
            None => "absent".into(),
            Some(hex) if from == 0 && (1..=2 * BYTES_SHOWN).contains(&hex.len()) => hex.clone(),
            Some(hex) => {
                let shown = &hex[2 * from..hex.len().min(2 * (from + BYTES_SHOWN))];
                format!("{shown} (from byte {from} of {})", hex.len() / 2)
            }
        })
    }
}

/// One kind of difference.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    title: String,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    /// How many more rows there are.
    left_out: usize,
}

impl Table {
    fn text(&self) -> String {
        let rows = [std::slice::from_ref(&self.header), &self.rows].concat();
        let mut lines: Vec<_> = terminal::table(&rows).lines().map(|line| format!("  {line}")).collect();
        lines
            .extend((self.left_out > 0).then(|| format!("  and {} more, which --json lists", self.left_out)));
        format!("{}:\n{}", printable(&self.title), lines.join("\n"))
    }
}

/// `None` if there are no rows.
fn section(title: &str, header: &[&str], mut rows: Vec<Vec<String>>, limit: usize) -> Option<Table> {
    let (is_empty, left_out) = (rows.is_empty(), rows.len().saturating_sub(limit));
    rows.truncate(limit);
    let header = header.iter().map(|&cell| cell.into()).collect();
    (!is_empty).then(|| Table { title: title.into(), header, rows, left_out })
}
