//! The Items of Form 20-F, each with the Item of a 10-K that has the same subject.

use crate::domain::Item::{self, *};

pub struct Entry {
    /// A part of an Item has a dot before its letter. Items 4A and 16A to 16K have none.
    pub label: &'static str,
    /// One with no counterpart is Item 9B, "Other Information".
    pub item: Item,
    /// Its usual titles, as letters alone.
    pub titles: &'static [&'static str],
}

const fn entry(label: &'static str, item: Item, titles: &'static [&'static str]) -> Entry {
    Entry { label, item, titles }
}

impl Entry {
    pub fn is_part(&self) -> bool {
        self.label.contains('.')
    }
}

/// In the form's order.
pub const CURRENT: &[Entry] = &[
    entry("Item 1", I10, &["identityofdirectors"]),
    entry("Item 2", I9b, &["offerstatistics"]),
    entry("Item 3", I9b, &["keyinformation"]),
    entry("Item 3.A", I6, &["selectedfinancialdata", "selectedconsolidatedfinancialdata", "reserved"]),
    entry("Item 3.B", I9b, &["capitalizationandindebtedness", "capitalisationandindebtedness"]),
    entry("Item 3.C", I9b, &["reasonsfortheofferanduseofproceeds", "reasonfortheoffer"]),
    entry("Item 3.D", I1a, &["riskfactors", "principalrisks", "principalrisksanduncertainties"]),
    entry("Item 4", I1, &["informationonthecompany", "informationaboutthecompany", "informationonthegroup"]),
    entry("Item 4.A", I1, &["historyanddevelopment", "historyanddevelopmentofthecompany"]),
    entry("Item 4.B", I1, &["businessoverview", "ourbusiness", "descriptionofbusiness", "overviewofthebusiness"]),
    entry("Item 4.C", I1, &["organizationalstructure", "organisationalstructure"]),
    entry(
        "Item 4.D",
        I2,
        &["property", "properties", "propertyplantsandequipment", "propertyplantandequipment", "descriptionofproperty"],
    ),
    entry("Item 4A", I1b, &["unresolvedstaffcomments"]),
    entry(
        "Item 5",
        I7,
        &[
            "operatingandfinancialreview",
            "operatingandfinancialreviewandprospects",
            "managementsdiscussionandanalysis",
            "managementsdiscussionandanalysisoffinancialconditionandresultsofoperations",
            "financialreview",
        ],
    ),
    entry("Item 5.A", I7, &["operatingresults", "resultsofoperations"]),
    entry("Item 5.B", I7, &["liquidityandcapitalresources"]),
    entry("Item 5.C", I7, &["researchanddevelopment"]),
    entry("Item 5.D", I7, &["trendinformation"]),
    entry("Item 5.E", I7, &["criticalaccounting", "offbalancesheet"]),
    entry("Item 5.F", I7, &["tabulardisclosure", "contractualobligations"]),
    entry("Item 5.G", I7, &["safeharbor"]),
    entry("Item 6", I10, &["directorsseniormanagementandemployees"]),
    entry("Item 6.A", I10, &["directorsandseniormanagement", "directorsandexecutiveofficers"]),
    entry("Item 6.B", I11, &["compensation", "remuneration", "remunerationreport", "directorsremunerationreport"]),
    entry("Item 6.C", I10, &["boardpractices"]),
    // A 10-K describes its workforce as a part of its business.
    entry("Item 6.D", I1, &["employees", "ouremployees"]),
    entry("Item 6.E", I12, &["shareownership"]),
    entry("Item 6.F", I11, &["disclosureofaregistrantsaction"]),
    entry("Item 7", I12, &["majorshareholdersandrelatedpartytransactions"]),
    entry("Item 7.A", I12, &["majorshareholders"]),
    entry("Item 7.B", I13, &["relatedpartytransactions"]),
    entry("Item 7.C", I9b, &["interestsofexpertsandcounsel"]),
    entry("Item 8", I8, &["financialinformation"]),
    entry("Item 8.A", I8, &["consolidatedstatements", "consolidatedfinancialstatements"]),
    entry(
        "Item 8.A.7",
        I3,
        &["legalproceedings", "litigation", "legalandarbitrationproceedings", "legalandadministrativeproceedings"],
    ),
    entry(
        "Item 8.A.8",
        I5,
        &["dividends", "dividendpolicy", "dividenddistributionpolicy", "policyondividenddistributions"],
    ),
    entry("Item 8.B", I8, &["significantchanges"]),
    entry("Item 9", I5, &["theofferandlisting"]),
    entry("Item 10", I9b, &["additionalinformation"]),
    entry("Item 11", I7a, &["quantitativeandqualitative", "quantitativeandqualitativedisclosuresaboutmarketrisk"]),
    entry("Item 12", I9b, &["descriptionofsecuritiesother"]),
    entry("Item 13", I9b, &["defaultsdividend"]),
    entry("Item 14", I9b, &["materialmodifications"]),
    entry("Item 15", I9a, &["controlsandprocedures"]),
    entry("Item 16", I9b, &["reserved"]),
    entry("Item 16A", I10, &["auditcommitteefinancialexpert"]),
    entry("Item 16B", I10, &["codeofethics"]),
    entry("Item 16C", I14, &["principalaccountant"]),
    entry("Item 16D", I10, &["exemptionsfrom"]),
    entry("Item 16E", I5, &["purchasesofequity"]),
    entry("Item 16F", I9, &["changeinregistrants"]),
    entry("Item 16G", I10, &["corporategovernance", "corporategovernancereport"]),
    entry("Item 16H", I4, &["minesafety"]),
    entry("Item 16I", I9c, &["disclosureregardingforeign"]),
    entry("Item 16J", I10, &["insidertrading"]),
    entry("Item 16K", I1c, &["cybersecurity"]),
    entry("Item 17", I8, &["financialstatements"]),
    entry("Item 18", I8, &["financialstatements"]),
    entry("Item 19", I15, &["exhibits"]),
];

/// The form as it was for years that ended before September 30, 2000.
pub const FORMER: &[Entry] = &[
    entry("Item 1", I1, &["descriptionofbusiness", "descriptionofthebusiness", "business"]),
    entry("Item 2", I2, &["descriptionofpropert", "propert"]),
    entry("Item 3", I3, &["legalproceedings"]),
    entry("Item 4", I12, &["controlof"]),
    entry("Item 5", I5, &["natureof"]),
    entry("Item 6", I9b, &["exchangecontrols"]),
    entry("Item 7", I9b, &["taxation"]),
    entry("Item 8", I6, &["selected"]),
    entry("Item 9", I7, &["managementsdiscussion"]),
    entry("Item 9A", I7a, &["quantitativeandqualitative"]),
    entry("Item 10", I10, &["directorsandofficers"]),
    entry("Item 11", I11, &["compensation"]),
    entry("Item 12", I11, &["optionstopurchase"]),
    entry("Item 13", I13, &["interestofmanagement"]),
    entry("Item 14", I9b, &["descriptionofsecurities"]),
    entry("Item 15", I9b, &["defaults"]),
    entry("Item 16", I9b, &["changesinsecurities"]),
    entry("Item 17", I8, &["financialstatements"]),
    entry("Item 18", I8, &["financialstatements"]),
    entry("Item 19", I15, &["financialstatementsandexhibits"]),
];
