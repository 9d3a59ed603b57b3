//! The scripts' properties that roll back, and the audit of those that do not.

use std::collections::BTreeMap;

use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use super::{Audit, Member, Phase, Stage};
use crate::convert::report;
use crate::data::{Data, Encoder};

type Values = BTreeMap<String, Data>;

impl Stage {
    fn values_of(&self, member: &Member) -> Values {
        let value = |(name, property): &(String, StringName)| {
            let data = Encoder::new(&self.root).encode(&member.node.get(property));
            let data =
                data.inspect_err(|error| report(&member.path, format!("`{name}` cannot roll back: {error}")));
            Some((name.clone(), data.ok()?))
        };
        member.variables.iter().filter_map(value).collect()
    }

    fn set_values(&self, member: &Member, values: &Values) {
        for (name, property) in &member.variables {
            let (mut encoder, present) = (Encoder::new(&self.root), member.node.get(property));
            let Some(data) = values.get(name) else { continue };
            if encoder.encode(&present).is_ok_and(|present| present == *data) && !encoder.met_lost_node {
                continue;
            }
            let mut value = data.decode(&self.root);
            // A typed variable takes only a container of its own type.
            if matches!(data, Data::Array(_) | Data::Dictionary(_)) && value.get_type() == present.get_type()
            {
                let typed = present.call("duplicate", &[]);
                typed.call("assign", &[value]);
                value = typed;
            }
            self.during(Phase::Restoring, || member.node.clone().set(property, &value));
        }
    }

    pub(super) fn save_variables(&self) -> BTreeMap<String, Values> {
        let members = self.scripted(|member| !member.variables.is_empty());
        members.iter().map(|member| (member.path.clone(), self.values_of(member))).collect()
    }

    pub(super) fn load_variables(&self, variables: &BTreeMap<String, Values>) {
        for member in self.scripted(|member| !member.variables.is_empty()) {
            variables.get(&member.path).inspect(|values| self.set_values(&member, values));
        }
    }

    pub(super) fn note_initial_variables(&self, member: &Member) {
        member.initial.get_or_init(|| self.values_of(member));
    }

    /// Makes a node that is spawned again as it was the first time.
    pub(super) fn reset_variables(&self, member: &Member) {
        member.initial.get().inspect(|initial| self.set_values(member, initial));
        self.begin_audit_of(member);
    }

    pub(super) fn begin_audit(&self) {
        if self.audit.get() != Audit::Ignore {
            self.scripted(|_| true).iter().for_each(|member| self.begin_audit_of(member));
        }
    }

    fn begin_audit_of(&self, member: &Member) {
        if self.audit.get() != Audit::Ignore && member.is_live() {
            let mut audited = member.audited.take().unwrap_or_else(|| other_variables(member));
            audited.iter_mut().for_each(|(name, hash)| *hash = member.node.get(&*name).hash_u32());
            member.audited.replace(Some(audited));
        }
    }

    /// Names each variable that the tick has changed, and that a rollback would not change back.
    pub(super) fn end_audit(&self) {
        for member in self.scripted(|member| member.audited.borrow().is_some()) {
            let mut audited = member.audited.take().unwrap_or_default();
            audited.retain(|(name, hash)| {
                let value = member.node.get(name);
                if value.hash_u32() == *hash {
                    return true;
                } else if self.audit.get() == Audit::Record {
                    let variable = format!("{}:{name}", member.path);
                    self.state.borrow_mut().not_in_rollback_properties.insert(variable, value.to_string());
                    return true;
                }
                report(
                    &member.path,
                    format!("a tick changed `{name}`, which is not in `_rollback_properties`"),
                );
                false
            });
            member.audited.replace(Some(audited));
        }
    }
}

/// The variables of a node's script that neither roll back nor are kept by the engine.
fn other_variables(member: &Member) -> Vec<(StringName, u32)> {
    let is_variable = |property: &VarDictionary| {
        property.at("usage").to::<i64>() as u64 & PropertyUsageFlags::SCRIPT_VARIABLE.ord() != 0
    };
    let is_kept = |name: &str| {
        member.variables.iter().any(|(declared, _)| declared == name)
            || member.class.is_some_and(|class| class.property(name).is_some())
    };
    let properties =
        member.node.get_script().map(|script| script.get_script_property_list()).unwrap_or_default();
    let names = properties.iter_shared().filter(is_variable).map(|property| property.at("name").to_string());
    names.filter(|name| !is_kept(name)).map(|name| (StringName::from(&name), 0)).collect()
}
