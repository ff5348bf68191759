use super::named_enum;

named_enum! {
    /// A numbered section of Form 10-K.
    Item, "an Item" {
        I1 = "1", I1a = "1A", I1b = "1B", I1c = "1C", I2 = "2", I3 = "3", I4 = "4", I4a = "4A", I5 = "5", I6 = "6",
        I7 = "7", I7a = "7A", I8 = "8", I9 = "9", I9a = "9A", I9b = "9B", I9c = "9C", I10 = "10", I11 = "11",
        I12 = "12", I13 = "13", I14 = "14", I15 = "15", I16 = "16",
    }
}
