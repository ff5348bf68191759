//! A user's corrections, kept field by field, so that a later import can still change all the other facts.

use serde_json::{Map, Value, json};

use crate::store::{FactSources, Facts, Filer};

const COMPANIES: &str = "registrants";

/// `facts` is what the other sources come to.
pub(super) fn apply(sources: &FactSources, facts: Facts) -> Facts {
    if sources.corrected.is_empty() {
        return facts;
    }
    let mut fields = overlaid(json!(facts), &sources.corrected);
    for company in fields[COMPANIES].as_array_mut().into_iter().flatten() {
        if let Some(changes) = company.as_object() {
            *company = overlaid(as_imported(company, &facts, sources), changes);
        }
    }
    serde_json::from_value(fields).unwrap_or(facts)
}

/// What must be corrected to make `wanted` of `known`. `imported` is without any correction.
pub fn changes(sources: &FactSources, imported: &Facts, known: &Facts, wanted: &Facts) -> Map<String, Value> {
    let mut changes = differences(&json!(known), &json!(wanted));
    for company in changes.get_mut(COMPANIES).and_then(Value::as_array_mut).into_iter().flatten() {
        let mut own = differences(&as_imported(company, imported, sources), company);
        own.insert("id".into(), company["id"].clone());
        *company = own.into();
    }
    changes
}

fn as_imported(company: &Value, facts: &Facts, sources: &FactSources) -> Value {
    let mut filers = facts.registrants.iter().chain(&sources.supplied.registrants);
    json!(filers.find(|filer| json!(filer.id) == company["id"]).unwrap_or(&Filer::default()))
}

fn overlaid(mut fields: Value, changes: &Map<String, Value>) -> Value {
    changes.iter().for_each(|(name, value)| fields[name] = value.clone());
    fields
}

fn differences(before: &Value, after: &Value) -> Map<String, Value> {
    let changed = after.as_object().into_iter().flatten().filter(|&(name, value)| before[name] != *value);
    changed.map(|(name, value)| (name.clone(), value.clone())).collect()
}
