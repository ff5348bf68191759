//! The SEC client and its formats.

mod answer;
mod bulk;
mod client;
mod daily_index;
mod error;
mod float;
mod gate;
mod lists;
mod pace;
mod selection;
mod settings;
mod tickers;
mod transfer;

pub use bulk::read_bulk;
pub use client::Client;
pub use error::{Error, Result};
pub use float::Floats;
pub use lists::{CompanyList, Listing};
pub use pace::{Pace, Pause, Sender, Site, SiteHistory, Wait};
pub use selection::{ListingFilter, RandomSample, first_day, last_day};
pub use settings::Settings;
