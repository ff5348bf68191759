//! What an answer means. Its status alone does not tell: the SEC has four kinds of 403, and error pages come as 200s.

use reqwest::StatusCode;

/// The SEC's error pages are a few kilobytes, so this much of a body is enough to judge it.
pub(super) const START_BYTES: usize = 32 << 10;

/// What was asked for.
#[derive(Debug, Clone, Copy)]
pub(super) enum Content {
    Json,
    Zip,
    Submission,
    /// It can be any text, so only reading it tells.
    Document,
}

#[derive(Debug, PartialEq)]
pub(super) enum Answer {
    File,
    Missing,
    /// A 429, which has one meaning.
    Throttle,
    /// www.sec.gov gives this page to a User-Agent that it refuses too, at times with the words for that as well.
    ThrottlePage {
        says_undeclared: bool,
    },
    Undeclared,
    /// With none of the SEC's reasons, as from a firewall or a proxy.
    Forbidden,
    Passing(String),
    Unusable(String),
}

impl Answer {
    pub fn of(status: StatusCode, start: &[u8], content: Content) -> Self {
        let page = String::from_utf8_lossy(start).to_ascii_lowercase();
        // A filing can quote the words of an error page, but does not have its title.
        let title = page.split_once("<title>").map_or("", |(_, rest)| rest.trim_start());
        let is_error_page = status == StatusCode::FORBIDDEN || status == StatusCode::OK && title.starts_with("sec.gov");
        let says = |words| is_error_page && page.contains(words);
        let says_undeclared = says("undeclared automated tool");
        match status.as_u16() {
            429 => Self::Throttle,
            _ if says("request rate threshold exceeded") => Self::ThrottlePage { says_undeclared },
            _ if says_undeclared => Self::Undeclared,
            403 if says("accessdenied") => Self::Missing,
            404 => Self::Missing,
            401 | 403 | 407 => Self::Forbidden,
            200 if content.can_start_with(&page) => Self::File,
            200 if page.trim().is_empty() => Self::Passing("the answer is empty".into()),
            200 => Self::Passing("the answer is some other page, not the file".into()),
            408 | 500.. => Self::Passing(format!("the answer is {status}")),
            _ => Self::Unusable(format!("the answer is {status}")),
        }
    }
}

impl Content {
    fn can_start_with(self, lower_case: &str) -> bool {
        let start = lower_case.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let openings: &[&str] = match self {
            Self::Json => &["{"],
            Self::Zip => &["pk"],
            Self::Submission => &["-----begin", "<sec-", "<ims-", "<submission>", "<document>"],
            Self::Document => &[""],
        };
        openings.iter().any(|opening| start.starts_with(opening))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_secs_own_title_makes_an_error_page_of_a_200() {
        let answer = |page: &str| Answer::of(StatusCode::OK, page.as_bytes(), Content::Document);
        let throttle = Answer::ThrottlePage { says_undeclared: false };
        assert_eq!(answer("<html><title>SEC.gov | Request Rate Threshold Exceeded</title>"), throttle);
        assert_eq!(answer("<html><title>10-K</title>We once saw Request Rate Threshold Exceeded."), Answer::File);
    }
}
