use super::{document, filing, items, sentences};
use crate::document::{ReadError, is_annual_report_exhibit, read_text};

const HEADER: &str = "-----BEGIN PRIVACY-ENHANCED MESSAGE-----\n<SEC-DOCUMENT>\n<SEC-HEADER>\n\
    ACCESSION NUMBER:\t0000012345-97-000002\nCONFORMED SUBMISSION TYPE:\t10-K405\n\
    CONFORMED PERIOD OF REPORT:\t19961231\nFILED AS OF DATE:\t19970314\n\
    FILER:\n\tCOMPANY CONFORMED NAME:\tLARKSPUR MILLS INC\n\tCENTRAL INDEX KEY:\t0000012345\n\
    \tSTANDARD INDUSTRIAL CLASSIFICATION:\tPAPER MILLS [2621]\n\tFORMER CONFORMED NAME:\tOLD MILLS\n\
    FILER:\n\tCOMPANY CONFORMED NAME:\tTEASEL CO\n\tCENTRAL INDEX KEY:\t0000000678\n\
    \tSTANDARD INDUSTRIAL CLASSIFICATION:\t []\n</SEC-HEADER>\n";
const MAIN: &str = "ITEM 7. MANAGEMENT'S DISCUSSION\n\nThe Annual Report to Shareholders is incorporated by reference.";

fn wrap(document_type: &str, text: &str) -> String {
    format!("<DOCUMENT>\n<TYPE>{document_type}\n<SEQUENCE>1\n<TEXT>\n{text}\n</TEXT>\n</DOCUMENT>\n")
}

fn annual_report() -> [String; 2] {
    let prose = format!("Our mills were busy {}.", ["in every month"; 12].join(" and "));
    [
        format!("We thank all our staff.\n\nMANAGEMENT'S DISCUSSION AND ANALYSIS\n\n{prose}"),
        format!("<html><p>Notes to Consolidated Financial Statements</p><p>{prose}</p></html>"),
    ]
}

fn submission() -> String {
    let [discussion, notes] = annual_report();
    let documents = [
        wrap("10-K405", MAIN),
        wrap("EX-10.13", "The tenant shall pay the rent."),
        wrap("EX-13.1", &discussion),
        wrap("EX-13", "<PDF>\nbegin 644 report.pdf\nM)5!$1BTQ This is not text.\nend"),
        wrap("EX-13.2", &notes),
    ];
    format!("{HEADER}{}</SEC-DOCUMENT>\n", documents.concat())
}

#[test]
fn the_header_gives_the_cover() {
    let cover = document(&submission()).cover;
    assert_eq!(cover.form.as_deref(), Some("10-K405"));
    assert_eq!(cover.accession.unwrap().as_str(), "0000012345-97-000002");
    assert_eq!((cover.period_end, cover.filed), ("1996-12-31".parse().ok(), "1997-03-14".parse().ok()));
    let filers: Vec<_> =
        cover.registrants.iter().map(|r| (r.cik.unwrap().get(), r.name.as_deref().unwrap(), r.sic)).collect();
    assert_eq!(filers, [(12345, "LARKSPUR MILLS INC", Some(2621)), (678, "TEASEL CO", None)]);
}

#[test]
fn every_part_of_exhibit_13_is_read_and_no_other_exhibit() {
    assert_eq!(items(&submission()), "7 - 7 8");
    let found = document(&submission());
    assert!(found.has_annual_report && found.refers_to_annual_report && !found.notes.truncated);
    assert!(found.sentences.iter().all(|sentence| sentence.span.is_none()));
    assert_eq!(
        ["ex-13", "EX-13.4", "EX-13.A", "EX-130", "EX-10.13"].map(is_annual_report_exhibit),
        [true, true, true, false, false]
    );
}

#[test]
fn a_wrapper_with_no_type_takes_the_form_from_the_cover() {
    let text = wrap("", &filing("<p>We make paper from straw.</p>"));
    assert_eq!(document(&text).cover.form.as_deref(), Some("10-K"));
    assert_eq!(sentences(&text), ["We make paper from straw."]);
}

#[test]
fn a_file_cut_short_is_marked_truncated_but_a_fragment_is_not() {
    let (whole, html) = (submission(), filing("<p>We make paper from straw.</p>"));
    for end in ["<TYPE>EX-10.13", "<DOCUMENT>\n<TYPE>EX-13.2", "</SEC-DOCUMENT>", " is incorporated", "FILER"] {
        assert!(document(&whole[..whole.find(end).unwrap()]).notes.truncated, "{end}");
    }
    assert!(document(&html[..html.len() - 20]).notes.truncated);
    assert!(!document(&html).notes.truncated && !document("<div><p>We recycle.").notes.truncated);
}

#[test]
fn line_endings_change_nothing() {
    for ending in ["\r\n", "\r"] {
        assert_eq!(document(&submission().replace('\n', ending)), document(&submission()));
    }
}

#[test]
fn an_encoded_file_is_never_read_as_text() {
    let encoded = "begin 644 a.pdf\nM)5!$1BTQ WE ARE NOT TEXT. WE ARE DATA.\n`\nend";
    let tagged = format!("<PDF>\n{encoded}\n</PDF>");
    for content in [encoded, &tagged] {
        let main = wrap("10-K", content);
        for text in [content, &main, &format!("{HEADER}{main}{}", wrap("EX-23", "We consent to this."))] {
            assert_eq!(read_text(text), Err(ReadError::Uuencoded));
        }
        assert_eq!(sentences(&format!("{HEADER}{main}{}", wrap("10-K", "We make paper."))), ["We make paper."]);
        let within = wrap("10-K", &format!("We make paper.\n\n{content}\nWe sell it."));
        assert_eq!(sentences(&within), ["We make paper.", "We sell it."]);
        assert!(!read_text(&format!("{HEADER}{within}{}", wrap("EX-13", content))).unwrap().has_annual_report);
    }
}
