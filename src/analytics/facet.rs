use super::filter::UNKNOWN;
use crate::domain::{Class, Goal, Item, Kind, MethodName, Pillar, Theme, named_enum};

named_enum! {
    /// A way to break a count down.
    Facet, "a facet" { Class = "class", Pillar = "pillar", Goal = "goal", Kind = "kind", Item = "item", Theme = "theme" }
}

impl Facet {
    /// In the order of [`super::Tally::by`].
    pub fn keys(self, method: MethodName) -> Vec<String> {
        fn named(keys: impl IntoIterator<Item: ToString>, has_unknown: bool) -> Vec<String> {
            keys.into_iter().map(|key| key.to_string()).chain(has_unknown.then(|| UNKNOWN.into())).collect()
        }
        match self {
            Self::Class => named(Class::ALL, false),
            Self::Pillar => named(Pillar::ALL, false),
            Self::Goal => named(Goal::all(), false),
            Self::Kind => named(Kind::ALL, method == MethodName::Paper),
            Self::Item => named(Item::ALL, true),
            Self::Theme => named(Theme::ALL, true),
        }
    }
}
