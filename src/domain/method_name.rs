use super::named_enum;

named_enum! {
    /// A way of scoring sentences: ours, or the published one.
    #[derive(Default)]
    MethodName, "a method" {
        #[default]
        Standard = "standard",
        Paper = "paper",
    }
}
