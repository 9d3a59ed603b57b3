//! How two states of an engine differ.

use serde::{Deserialize, Serialize};

/// One field on which two states disagree.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldDifference {
    pub scope: Scope,
    /// Of the body or joint, of both bodies of a contact, or `world`.
    pub name: String,
    pub field: String,
    pub expected: String,
    pub actual: String,
}

impl FieldDifference {
    /// What the field belongs to, for a reader.
    pub fn owner(&self) -> String {
        self.scope.describe(&self.name)
    }
}

/// The kind of thing that a field belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    #[default]
    World,
    Body,
    Joint,
    Contact,
}

impl Scope {
    /// Whether the thing of this kind and name is that body, or a contact of it.
    pub fn involves(self, name: &str, body: &str) -> bool {
        match self {
            Self::Body => name == body,
            Self::Contact => name.split(" and ").any(|side| side.split(" (shape ").next() == Some(body)),
            Self::World | Self::Joint => false,
        }
    }

    /// Names one thing of this kind to a reader.
    pub fn describe(self, name: &str) -> String {
        match self {
            Self::World => name.into(),
            Self::Body => format!("body {name}"),
            Self::Joint => format!("joint {name}"),
            Self::Contact => format!("contact {name}"),
        }
    }
}

impl From<isostep::Scope> for Scope {
    fn from(scope: isostep::Scope) -> Self {
        match scope {
            isostep::Scope::Body => Self::Body,
            isostep::Scope::Joint => Self::Joint,
            isostep::Scope::Contact => Self::Contact,
            _ => Self::World,
        }
    }
}
