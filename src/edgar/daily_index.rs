//! The list of all that was filed on one business day. It comes out late that evening.

use chrono::{Datelike, NaiveDate};

use crate::domain::{Cik, Form};

pub(super) fn path(day: NaiveDate) -> String {
    format!("Archives/edgar/daily-index/{}/QTR{}/master.{}.idx", day.year(), day.quarter(), day.format("%Y%m%d"))
}

/// The companies that filed an annual report. `None` if the text is no index.
pub(super) fn annual_filers(index: &str) -> Option<Vec<Cik>> {
    let (_, rows) = index.split_once("CIK|Company Name|Form Type|Date Filed|")?;
    let filer = |row: &str| {
        // From the end, as a company's name can hold the separator.
        row.rsplit('|').nth(2)?.parse::<Form>().ok()?;
        row.split('|').next()?.parse().ok()
    };
    Some(rows.lines().filter_map(filer).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_filers_of_annual_reports_are_taken() {
        let index = "Description: Daily Index\r\n \r\nCIK|Company Name|Form Type|Date Filed|File Name\r\n------\r\n\
                     5|ALDER CORP|10-Q|20240201|edgar/data/5/a.txt\r\n6|BIRCH | SONS|10-K|20240201|edgar/data/6/b.txt\r\n\
                     7|CEDAR CO|NT 10-K|20240201|edgar/data/7/c.txt\r\n8|DOGWOOD INC|10-K/A|20240201|edgar/data/8/d.txt\r\n";
        assert_eq!(annual_filers(index).unwrap().iter().map(|cik| cik.get()).collect::<Vec<_>>(), [6, 8]);
        assert_eq!(annual_filers("<html>This page is down for maintenance.</html>"), None);
        assert_eq!(path("2024-10-01".parse().unwrap()), "Archives/edgar/daily-index/2024/QTR4/master.20241001.idx");
    }
}
