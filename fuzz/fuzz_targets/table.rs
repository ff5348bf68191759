#![no_main]

use sdglens_fuzz::input::{Amounts, Dates, Table, whole_number};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(table) = Table::parse(bytes, &["a"]) else { return };
    let cells = || table.rows().filter_map(|row| row.text("a"));
    let (dates, amounts) = (Dates::of(cells()), Amounts::of(cells()));
    for cell in cells() {
        if let Ok(date) = dates.parse(cell) {
            assert_eq!(dates.parse(&date.to_string()), Ok(date));
        }
        assert!(amounts.parse(cell).ok().is_none_or(|dollars| dollars.is_finite() && dollars > 0.0));
        assert!(whole_number(cell).len() <= cell.len());
    }
});
