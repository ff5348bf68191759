//! PDFs that the tests write, and the real ones in `../shared/reports`.

mod file;
mod layout;
mod refusals;
mod shared;
mod visibility;

use file::{Pdf, raw, text};

use crate::document::{Document, Proposal, read};
use crate::domain::Item;

fn document(pages: impl IntoIterator<Item: AsRef<str>>) -> Document {
    read(&Pdf::of(pages)).unwrap()
}

fn sentences(pages: impl IntoIterator<Item: AsRef<str>>) -> Vec<String> {
    document(pages).sentences.into_iter().map(|sentence| sentence.text).collect()
}

#[test]
fn a_file_that_is_encrypted_with_the_empty_password_is_read() {
    for file in [&include_bytes!("rc4.pdf")[..], include_bytes!("aes-128.pdf"), include_bytes!("aes-256.pdf")] {
        assert_eq!(read(file).unwrap().sentences[0].text, "We cut our waste by a third.");
    }
}

#[test]
fn the_company_and_year_are_proposed_but_not_stated() {
    let cover = raw(50, 200, "/Bold 30 Tf (Larch Sustainability Report 2021) Tj") + &text(50, 300, "Net zero by 2040");
    let prose = "At Larch, we make jars from used glass. Larch’s plants run on wind power.
                 Larch has cut its waste since 2015. The Board is told of this each year.";
    let found = document([cover, text(50, 100, prose)]);
    assert_eq!(found.notes.proposal, Proposal { company: Some("Larch".into()), year: Some(2021) });
    assert_eq!(found.cover, Default::default());
}

#[test]
fn a_printed_10k_has_its_cover_and_items() {
    let lines = |lines: &[&str]| (0..).zip(lines).map(|(at, line)| text(50, 100 + at * 30, line)).collect::<String>();
    let found = document([
        lines(&[
            "SECURITIES AND EXCHANGE COMMISSION\nWashington, D.C. 20549",
            "FORM 10-K",
            "For the fiscal year ended December 31, 2023",
            "Larch Glass Inc.\n(Exact name of registrant as specified in its charter)",
        ]),
        lines(&[
            "Item 1.) Tj 65 0 Td (Business",
            "We make jars from used glass.",
            "Item 1A. Risk Factors",
            "A drought may close our plants.",
        ]),
    ]);
    let places: Vec<_> = found.sentences.iter().filter(|one| one.page == Some(2)).map(|one| one.item).collect();
    assert_eq!(places, [Some(Item::I1), Some(Item::I1a)]);
    assert_eq!((found.cover.form.as_deref(), found.cover.period_end), (Some("10-K"), "2023-12-31".parse().ok()));
    assert_eq!(found.notes.proposal, Proposal { company: Some("Larch Glass Inc.".into()), year: Some(2023) });
}
