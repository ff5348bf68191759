//! Made-up filings, in the formats that EDGAR serves.

use chrono::NaiveDate;

pub const CLIMATE: &str = "We have committed to cut our greenhouse gas emissions by 50% by 2030.";
pub const WATER: &str = "We installed recycling systems that reduced the fresh water used at our plants by 30%.";
pub const PLAIN: &str = "Our common stock is listed on a national exchange.";

#[derive(Clone)]
pub struct Filing {
    /// The first registrant first.
    pub ciks: Vec<i64>,
    pub form: &'static str,
    pub period_end: NaiveDate,
    pub filed: Option<NaiveDate>,
    pub accession: Option<String>,
    pub sic: u16,
    pub ticker: Option<&'static str>,
    /// Only a seeded filing has it.
    pub public_float: Option<f64>,
    /// The sentences of Item 1.
    pub business: Vec<String>,
    /// Item 7 points to the annual report.
    pub refers: bool,
    pub exhibit_13: Option<&'static str>,
}

impl Filing {
    /// Filed 60 days after the period's end.
    pub fn new(cik: i64, period_end: &str) -> Self {
        let filing = Self {
            ciks: vec![cik],
            form: "10-K",
            period_end: period_end.parse().unwrap(),
            filed: None,
            accession: None,
            sic: 3221,
            ticker: None,
            public_float: None,
            business: vec![PLAIN.into(), CLIMATE.into()],
            refers: false,
            exhibit_13: None,
        };
        let filed = filing.period_end + chrono::Days::new(60);
        filing.filed(&filed.to_string())
    }

    /// One for each calendar year.
    pub fn series(cik: i64, years: std::ops::RangeInclusive<i32>) -> Vec<Self> {
        years.map(|year| Self::new(cik, &format!("{year}-12-31"))).collect()
    }

    /// With an accession number to match.
    pub fn filed(self, date: &str) -> Self {
        let filed: NaiveDate = date.parse().unwrap();
        let accession = format!("{:010}-{}", self.ciks[0], filed.format("%y-00%m%d"));
        Self { filed: Some(filed), accession: Some(accession), ..self }
    }

    pub fn saying(self, business: &[&str]) -> Self {
        Self { business: business.iter().map(ToString::to_string).collect(), ..self }
    }

    /// With enough sentences about `subject` that its text alone identifies it.
    pub fn long(mut self, subject: &str) -> Self {
        self.business
            .extend((1..=30).map(|number| format!("We sold {number} thousand {subject} in the {number}th district.")));
        self
    }

    /// A primary document from before inline XBRL: it states its form and period, and no CIK.
    pub fn html(&self) -> String {
        let item_7 = if self.refers {
            "The information required by this Item is incorporated by reference to our Annual Report to Shareholders."
        } else {
            "Net sales were about the same as in the year before."
        };
        format!(
            "<html><body>\n<p>SECURITIES AND EXCHANGE COMMISSION</p>\n<p>FORM {}</p>\n<p>For the fiscal year ended {}</p>\n\
             <p><b>Item 1. Business</b></p>\n<p>{}</p>\n\
             <p><b>Item 7. Management's Discussion and Analysis</b></p>\n<p>{item_7}</p>\n</body></html>\n",
            self.form.replace("405", ""),
            self.period_end.format("%B %-d, %Y"),
            self.business.join(" "),
        )
    }

    pub fn submission(&self) -> String {
        let filer = |cik| {
            format!(
                "FILER:\n\tCOMPANY DATA:\n\t\tCOMPANY CONFORMED NAME:\tEXAMPLE {cik} CORP\n\
                 \t\tCENTRAL INDEX KEY:\t{cik:010}\n\t\tSTANDARD INDUSTRIAL CLASSIFICATION:\tEXAMPLES [{:04}]\n",
                self.sic
            )
        };
        let document =
            |kind: &str, text: &str| format!("<DOCUMENT>\n<TYPE>{kind}\n<TEXT>\n{text}\n</TEXT>\n</DOCUMENT>\n");
        format!(
            "<SEC-DOCUMENT>\n<SEC-HEADER>\nACCESSION NUMBER:\t{}\nCONFORMED SUBMISSION TYPE:\t{}\n\
             CONFORMED PERIOD OF REPORT:\t{}\nFILED AS OF DATE:\t{}\n{}</SEC-HEADER>\n{}{}</SEC-DOCUMENT>\n",
            self.accession.as_ref().unwrap(),
            self.form,
            self.period_end.format("%Y%m%d"),
            self.filed.unwrap().format("%Y%m%d"),
            self.ciks.iter().map(filer).collect::<String>(),
            document(self.form, &self.html()),
            self.exhibit_13.map_or(String::new(), |text| document("EX-13", text)),
        )
    }
}
