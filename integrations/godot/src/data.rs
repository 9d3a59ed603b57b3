//! A script's values as plain data, which can be saved, compared and sent.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::global::{bytes_to_var, var_to_bytes};
use godot::meta::inspect::ElementType;
use godot::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::blueprint::path_in;

/// Deeper than this, a value probably holds itself.
const MAX_DEPTH: usize = 32;

/// Compared by its bits, so that -0 is not 0 and a NaN is itself.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Float(f64);

impl PartialEq for Float {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Data {
    Float(Float),
    Vector2([Float; 2]),
    StringName(String),
    NodePath(String),
    /// By its path in the world.
    Node(String),
    /// By its path in the project.
    Resource(String),
    Dictionary(Vec<(Data, Data)>),
    /// In Godot's own encoding.
    Other(Vec<u8>),
    #[serde(untagged)]
    Null,
    #[serde(untagged)]
    Bool(bool),
    #[serde(untagged)]
    Int(i64),
    #[serde(untagged)]
    String(String),
    #[serde(untagged)]
    Array(Vec<Data>),
}

/// Loads a resource whose path may have come from another machine.
pub fn load_resource<T: Inherits<Resource>>(path: &str) -> Option<Gd<T>> {
    try_load(Some(path).filter(|path| path.starts_with("res://") && !path.contains(".."))?).ok()
}

/// Turns values into data, for the nodes of one world.
pub struct Encoder<'a> {
    world: &'a Gd<Node>,
    /// Whether it has met a node that has left the world. Such a node is null in the data.
    pub met_lost_node: bool,
}

impl<'a> Encoder<'a> {
    pub fn new(world: &'a Gd<Node>) -> Self {
        Self { world, met_lost_node: false }
    }

    pub fn encode(&mut self, value: &Variant) -> Result<Data> {
        self.encode_at(value, 0)
    }

    fn encode_at(&mut self, value: &Variant, depth: usize) -> Result<Data> {
        let text = || value.stringify().to_string();
        // An outer container gets its type back from its variable. An inner one has only Godot's encoding for that.
        let keeps_type = || {
            depth > 0 && element_types(value).iter().any(ElementType::is_typed) && !holds_object(value, depth)
        };
        Ok(match value.get_type() {
            _ if depth > MAX_DEPTH => return Err("it holds itself, or is nested too deeply".into()),
            VariantType::NIL => Data::Null,
            VariantType::BOOL => Data::Bool(value.to()),
            VariantType::INT => Data::Int(value.to()),
            VariantType::FLOAT => Data::Float(Float(value.to())),
            VariantType::VECTOR2 => {
                Data::Vector2(value.to::<Vector2>().to_array().map(|part| Float(part.into())))
            }
            VariantType::STRING => Data::String(text()),
            VariantType::STRING_NAME => Data::StringName(text()),
            VariantType::NODE_PATH => Data::NodePath(text()),
            VariantType::OBJECT => self.object(value)?,
            VariantType::CALLABLE | VariantType::SIGNAL | VariantType::RID => {
                return Err("a Callable, a Signal or a RID means nothing on another machine".into());
            }
            VariantType::ARRAY if !keeps_type() => {
                let items: AnyArray = value.to();
                Data::Array(
                    items
                        .iter_shared()
                        .map(|item| self.encode_at(&item, depth + 1))
                        .collect::<Result<_>>()?,
                )
            }
            VariantType::DICTIONARY if !keeps_type() => {
                let mut entries = Vec::new();
                for (key, item) in value.to::<AnyDictionary>().iter_shared() {
                    entries.push((self.encode_at(&key, depth + 1)?, self.encode_at(&item, depth + 1)?));
                }
                Data::Dictionary(entries)
            }
            _ => Data::Other(var_to_bytes(value).to_vec()),
        })
    }

    fn object(&mut self, value: &Variant) -> Result<Data> {
        if let Ok(resource) = value.try_to::<Gd<Resource>>()
            && !resource.get_path().is_empty()
        {
            return Ok(Data::Resource(resource.get_path().to_string()));
        }
        match value.try_to::<Gd<Node>>() {
            Ok(node) if node == *self.world || self.world.is_ancestor_of(&node) => {
                return Ok(Data::Node(path_in(self.world, &node)));
            }
            Ok(node) if node.is_inside_tree() => return Err("it holds a node from outside its world".into()),
            Err(_) if value.booleanize() => {
                return Err("of objects, only the world's nodes and saved resources roll back".into());
            }
            _ => self.met_lost_node = true,
        }
        Ok(Data::Null)
    }
}

fn element_types(container: &Variant) -> Vec<ElementType> {
    match container.get_type() {
        VariantType::ARRAY => vec![container.to::<AnyArray>().element_type()],
        VariantType::DICTIONARY => {
            let entries: AnyDictionary = container.to();
            vec![entries.key_element_type(), entries.value_element_type()]
        }
        _ => Vec::new(),
    }
}

fn holds_object(value: &Variant, depth: usize) -> bool {
    let any = |items: AnyArray| items.iter_shared().any(|item| holds_object(&item, depth + 1));
    match value.get_type() {
        _ if depth > MAX_DEPTH
            || element_types(value).iter().any(|ty| ty.variant_type() == VariantType::OBJECT) =>
        {
            true
        }
        VariantType::ARRAY => any(value.to()),
        VariantType::DICTIONARY => ["keys", "values"].iter().any(|&list| any(value.call(list, &[]).to())),
        kind => kind == VariantType::OBJECT,
    }
}

impl Data {
    pub fn decode(&self, world: &Gd<Node>) -> Variant {
        match self {
            Self::Null => Variant::nil(),
            Self::Bool(flag) => flag.to_variant(),
            Self::Int(whole) => whole.to_variant(),
            Self::Float(number) => number.0.to_variant(),
            Self::Vector2([x, y]) => Vector2::new(x.0 as f32, y.0 as f32).to_variant(),
            Self::String(text) => text.to_variant(),
            Self::StringName(text) => StringName::from(text).to_variant(),
            Self::NodePath(text) => NodePath::from(text).to_variant(),
            Self::Node(path) => world.get_node_or_null(path).filter(|_| is_inner(path)).to_variant(),
            Self::Resource(path) => load_resource::<Resource>(path).to_variant(),
            Self::Array(items) => {
                VarArray::from_iter(items.iter().map(|item| item.decode(world))).to_variant()
            }
            Self::Dictionary(entries) => {
                let mut dictionary = VarDictionary::new();
                entries
                    .iter()
                    .for_each(|(key, item)| dictionary.set(&key.decode(world), &item.decode(world)));
                dictionary.to_variant()
            }
            Self::Other(bytes) => bytes_to_var(&PackedByteArray::from(&bytes[..])),
        }
    }
}

/// Whether a node's path, which may have come from another machine, stays inside the world.
pub fn is_inner(path: &str) -> bool {
    !path.starts_with(['/', '%']) && !path.contains("..")
}
