//! Something that a newly stored filing brought.

use super::named_enum;

named_enum! {
    /// The filing itself, or a finding from comparing it with those before.
    EventType, "a type of event" {
        Filing = "filing",
        NewTarget = "new_target",
        Retreat = "retreat",
        ThemeAppeared = "theme_appeared",
        ThemeVanished = "theme_vanished",
        RestatedFigure = "restated_figure",
    }
}
