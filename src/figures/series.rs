//! A company's figures through its documents.

use std::collections::BTreeMap;

use super::{Dating, Figure};
use crate::domain::{DocumentKind, Metric, Quantity};

/// A figure, with the document that reports it.
#[derive(Debug, Clone, Copy)]
pub struct Reported<'a> {
    pub figure: &'a Figure,
    pub filing: i64,
    pub document: DocumentKind,
    /// The document's own.
    pub document_year: i32,
}

/// What stands for one quantity in one year.
#[derive(Debug, Clone)]
pub struct Point<'a> {
    pub year: i32,
    pub reported: Reported<'a>,
    /// The other values that earlier documents gave, the earliest first.
    pub restates: Vec<Reported<'a>>,
}

impl<'a> Point<'a> {
    pub fn quantity(&self) -> &'a Quantity {
        &self.reported.figure.quantity
    }

    pub fn value(&self) -> f64 {
        self.reported.figure.amount.value
    }

    pub fn sources(&self) -> impl Iterator<Item = Reported<'a>> {
        self.restates.iter().copied().chain([self.reported])
    }

    fn take_in(&mut self, later: Reported<'a>) {
        let (own, new) = (self.reported.figure, later.figure);
        if own.amount.agrees_with(new.amount) {
            self.reported = if new.amount.step < own.amount.step { later } else { self.reported };
            return;
        }
        // Reports count their staff in other ways than annual reports do, and a headcount with no date may be of any day.
        let is_headcount = own.quantity.metric == Metric::Employees;
        if is_headcount && self.reported.document == DocumentKind::Annual && later.document != DocumentKind::Annual {
            return;
        }
        let is_of_year = own.dating == Dating::Printed || own.dating == Dating::Assumed && !is_headcount;
        if later.document_year > self.reported.document_year && is_of_year {
            self.restates.push(self.reported);
        }
        self.restates.retain(|earlier| !earlier.figure.amount.agrees_with(new.amount));
        self.reported = later;
    }
}

/// By quantity and year. `reported` comes in the order of the documents, the one that counts most last.
pub fn series<'a>(reported: impl IntoIterator<Item = Reported<'a>>) -> Vec<Point<'a>> {
    let mut points = BTreeMap::new();
    for reported in reported {
        let Some(year) = reported.figure.year else { continue };
        let point = points.entry((&reported.figure.quantity, year));
        point.and_modify(|point: &mut Point| point.take_in(reported)).or_insert(Point {
            year,
            reported,
            restates: Vec::new(),
        });
    }
    points.into_values().collect()
}
