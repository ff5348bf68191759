use crate::domain::named_enum;

named_enum! {
    #[derive(Default)]
    Format, "a format" {
        #[default]
        Json = "json",
        Csv = "csv",
    }
}
