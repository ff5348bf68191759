//! The layers that a file has switched off, such as a printer's notes or a second language.

use foldhash::HashSet;
use hayro_syntax::Pdf;
use hayro_syntax::object::{Array, Dict, Name, ObjRef};

pub struct Layers {
    hidden: HashSet<ObjRef>,
}

impl Layers {
    pub fn of(pdf: &Pdf) -> Self {
        let catalog = pdf.xref().get::<Dict>(pdf.xref().root_id()).unwrap_or_default();
        let layers = catalog.get::<Dict>("OCProperties").unwrap_or_default();
        let defaults = layers.get::<Dict>("D").unwrap_or_default();
        let hidden = match defaults.get::<Name>("BaseState").as_deref() {
            Some(b"OFF") => &listed(&layers, "OCGs") - &listed(&defaults, "ON"),
            _ => listed(&defaults, "OFF"),
        };
        Self { hidden }
    }

    /// Whether `dict` names a hidden layer under `key`.
    pub fn hides(&self, dict: &Dict, key: &[u8]) -> bool {
        dict.get_ref(key).is_some_and(|layer| self.hidden.contains(&layer))
    }
}

fn listed(dict: &Dict, key: &str) -> HashSet<ObjRef> {
    dict.get::<Array>(key).iter().flat_map(Array::raw_iter).filter_map(|layer| layer.as_obj_ref()).collect()
}
