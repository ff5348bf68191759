//! What an analysis leaves out by request, for the files that must say so.

use super::filter::joined;
use super::{Analysis, UNKNOWN};
use crate::domain::Item;

impl Analysis {
    /// Each filter that is set, by its parameter's name, with its values separated by commas.
    pub fn filters(&self) -> Vec<(&'static str, String)> {
        let Self { scope, filter, company_filter, .. } = self;
        let all = [
            ("document", joined(&scope.document)),
            ("from", joined(scope.from)),
            ("to", joined(scope.to)),
            ("as_of", joined(scope.as_of)),
            ("industry", joined(company_filter.industry)),
            ("companies", joined(&company_filter.companies)),
            ("watchlist", joined(&company_filter.watchlist)),
            ("balanced", joined(company_filter.balanced.then_some(true))),
            ("goal", joined(&filter.goal)),
            ("theme", joined(&filter.theme)),
            ("class", joined(&filter.class)),
            ("pillar", joined(&filter.pillar)),
            ("kind", joined(&filter.kind)),
            ("section", joined(&filter.section)),
            ("item", joined(filter.item.iter().map(|item| item.map_or(UNKNOWN, Item::as_str)))),
        ];
        all.into_iter().filter(|(_, values)| !values.is_empty()).collect()
    }
}
