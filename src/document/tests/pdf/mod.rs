//! PDFs that the tests write, and the real ones in `../shared/reports`.

mod file;
mod forms;
mod layout;
mod refusals;
mod shared;
mod tables;
mod visibility;

use file::{Pdf, raw, text};

use crate::document::{Document, Proposal, read};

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
