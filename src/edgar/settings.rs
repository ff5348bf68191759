use std::num::NonZero;
use std::time::Duration;

use reqwest::Url;
use sha2::{Digest, Sha256};

use super::{Error, Result, Sender};

/// The SEC allows 10 requests a second, and blocks users who come close.
const SEC_RATE: NonZero<u32> = NonZero::new(8).unwrap();

#[derive(Debug, Clone, clap::Args)]
#[group(id = "edgar")]
#[command(next_help_heading = "EDGAR")]
pub struct Settings {
    /// Your name and e-mail address, which the SEC requires. Without it nothing is fetched
    #[arg(long, env = "SDGLENS_USER_AGENT", value_name = "TEXT")]
    user_agent: Option<String>,

    /// A mirror to use in place of www.sec.gov and data.sec.gov
    #[arg(long, env = "SDGLENS_EDGAR_URL", value_name = "URL", value_parser = parse_base)]
    pub(super) edgar_url: Option<Url>,

    /// Requests a second, over all processes that share the database. More than 8 only for a mirror
    #[arg(long, env = "SDGLENS_EDGAR_RATE", default_value_t = SEC_RATE, value_name = "N")]
    edgar_rate: NonZero<u32>,

    /// How long all requests stop after a throttle that names no time
    #[arg(long, env = "SDGLENS_THROTTLE_WAIT", default_value = "11m", value_name = "TIME", value_parser = humantime::parse_duration)]
    pub(super) throttle_wait: Duration,
}

impl Settings {
    pub fn has_user_agent(&self) -> bool {
        self.user_agent.as_ref().is_some_and(|text| !text.trim().is_empty())
    }

    pub(super) fn user_agent(&self) -> Result<&str> {
        let text = self.user_agent.as_deref().unwrap_or_default().trim();
        let is_address = |word: &str| word.split_once('@').is_some_and(|(_, domain)| domain.contains('.'));
        let is_valid = text.split(' ').any(is_address) && !text.contains(char::is_control);
        if is_valid { Ok(text) } else { Err(Error::NoUserAgent) }
    }

    pub(super) fn sender(&self) -> Result<Sender> {
        let mirror = self.edgar_url.as_ref().map_or("", Url::as_str);
        Ok(Sha256::digest(format!("{mirror}\n{}", self.user_agent()?)).into())
    }

    /// The time from one request to the next.
    pub(super) fn gap(&self) -> Result<Duration> {
        let host = self.edgar_url.as_ref().and_then(Url::host_str);
        let is_sec = host.is_none_or(|host| format!(".{}", host.trim_end_matches('.')).ends_with(".sec.gov"));
        if is_sec && self.edgar_rate > SEC_RATE {
            return Err(Error::RateTooHigh(SEC_RATE.get()));
        }
        Ok(Duration::from_secs(1) / self.edgar_rate.get())
    }
}

fn parse_base(text: &str) -> anyhow::Result<Url> {
    let url = Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    // The address shows in the causes of failures, which the API serves.
    let is_bare = |url: &Url| url.password().is_none() && url.query().is_none() && url.fragment().is_none();
    url.filter(is_bare).ok_or_else(|| anyhow::anyhow!("it must look like https://HOST/PATH, with no password or query"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_mirror_may_be_asked_more_than_eight_times_a_second() {
        let gap = |url: Option<&str>, rate| {
            let (edgar_url, edgar_rate) = (url.map(|url| parse_base(url).unwrap()), NonZero::new(rate).unwrap());
            Settings { user_agent: None, edgar_url, edgar_rate, throttle_wait: Duration::ZERO }.gap().ok()
        };
        assert_eq!(gap(None, 8), Some(Duration::from_millis(125)));
        assert_eq!((gap(None, 9), gap(Some("https://www.sec.gov"), 9)), (None, None));
        assert_eq!(gap(Some("https://mirror.example"), 100), Some(Duration::from_millis(10)));
    }
}
